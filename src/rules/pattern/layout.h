#pragma once

#include <string>
#include <string_view>

#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// In a draft of a replacement, two bytes that no UTF-8 holds stand for a capture. To a lexer they
/// are a name.
constexpr char capture_mark = '\xFF';
constexpr size_t most_marks = 127;
inline std::string mark_of(size_t capture) {
  return {capture_mark, static_cast<char>(0x80 + capture)};
}
inline size_t marked_capture(std::string_view mark) {
  return static_cast<size_t>(static_cast<unsigned char>(mark[1]) - 0x80);
}

struct Layout {
  std::string draft;
  size_t comments = 0;  ///< How many of the match's it has taken over.
};

/// Gives a draft the line breaks, trailing commas and comments that the match has between two
/// tokens, where the draft has the same two side by side.
Layout keep_layout(const Found& found, const Tokens& source, std::string draft,
                   const syntax::Language* language);

/// How many of the sorted offsets lie strictly inside the span.
size_t count_within(const std::vector<size_t>& offsets, Span span);

}  // namespace rewright::rules::pattern
