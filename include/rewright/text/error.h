#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace rewright {

/// A failure that the user can act on. The message names the file, the cause and the way out.
/// It may quote users' text as it is: whoever prints it makes it safe for a terminal.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace rewright
