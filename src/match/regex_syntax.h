#pragma once

#include <string_view>

#include "rewright/match/needles.h"

// What can be told about a regex from its text.
namespace rewright::match {

/// Literals of which every match, or what it looks around at, holds one. The pattern must be valid.
/// Syntax that this does not know gives Needles::every_file().
Needles required_literals(std::string_view pattern, bool ignore_case);

/// The offset just after the character class that opens at `open`, or the pattern's size.
size_t character_class_end(std::string_view pattern, size_t open);

}  // namespace rewright::match
