#pragma once

#include <string>
#include <string_view>

#include "rewright/text/lines.h"

namespace rewright::mend {

/// The blanks that `text` starts with.
std::string_view indentation_of(std::string_view text);

/// `margin`, then white space as wide as `rest` is there. Tabs stay, as do the characters in
/// `kept`.
std::string blanked(std::string_view margin, std::string_view rest, std::string_view kept = {});

}  // namespace rewright::mend
