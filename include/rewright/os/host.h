#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rewright/text/error.h"

// What the C library does by loading the host's modules. A static program cannot load them safely,
// so it has a twin of these in src/program/.
namespace rewright::os {

/// This host has no way to convert any text.
class NoConverter : public Error {
 public:
  using Error::Error;
};

/// Nothing when the text is not valid in `from`, or `to` lacks one of its characters.
std::optional<std::string> transcoded(std::string_view text, const std::string& from,
                                      const std::string& to);

/// From the list of users, not from HOME.
std::optional<std::string> home_directory();

}  // namespace rewright::os
