#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/difference.h"

namespace rewright::discover::learning {

using Tokens = std::vector<std::string_view>;

/// A text in names, runs of blanks and marks. It views the text.
struct Cut {
  /// Adds whole lines of `text`. The first one's indentation is left out, and a line break with
  /// the margin after it reads as one space, so that neither wrapping nor aligning changes the
  /// tokens. The end of the last line is a token "\n".
  void add(std::string_view text, Span lines);
  std::string spelled(Span range) const;
  /// The bytes of a range that is not empty.
  Span bytes(Span range) const;

  Tokens tokens;
  std::vector<size_t> offsets;
};

template <typename Test>
bool any_token(const Cut& cut, Span range, Test test) {
  return std::any_of(cut.tokens.data() + range.begin, cut.tokens.data() + range.end, test);
}

/// Every run of blanks reads as one space.
Tokens tokens_of(std::string_view lines);

bool is_name(std::string_view token);
bool is_gap(std::string_view token);
/// 1 for an opening bracket, -1 for a closing one, else 0.
int depth_change(std::string_view token);

/// Whether the range has a comma outside its own brackets.
bool has_bare_comma(const Cut& cut, Span range);

/// How many tokens must go or come to turn one text into the other.
size_t distance(std::string_view from, std::string_view to);

}  // namespace rewright::discover::learning
