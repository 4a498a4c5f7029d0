#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/difference.h"

namespace rewright::discover::learning {

using Tokens = std::vector<std::string_view>;

/// Cuts whole lines into names, runs of blanks and single marks. The first line's indentation is
/// left out, and a line break with the margin after it reads as one space, so that neither
/// wrapping nor aligning changes the tokens. The end of the last line is a token "\n".
Tokens tokens_of(std::string_view lines);

bool is_name(std::string_view token);

/// How many tokens must go or come to turn one text into the other.
size_t distance(std::string_view from, std::string_view to);

}  // namespace rewright::discover::learning
