#include "rules/pattern/found.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::rules::pattern {

std::vector<Span> capture_spans(const Found& found) {
  const Pattern& pattern = *found.pattern;
  std::vector<Span> spans(pattern.captures.size(), found.span);
  for (size_t hole = pattern.holes.size(); hole > 0; --hole) {
    spans[pattern.holes[hole - 1].capture] = found.holes[hole - 1];
  }
  return spans;
}

Range tokens_in(const Tokens& tokens, Span span) {
  const auto index_at = [&](size_t offset) {
    const auto next = std::ranges::lower_bound(tokens.all, offset, {}, &Token::begin);
    return static_cast<size_t>(next - tokens.all.begin());
  };
  return {index_at(span.begin), index_at(span.end)};
}

std::string_view indent_of(std::string_view text, size_t offset) {
  const size_t line = line_begin(text, offset);
  return Span{line, skip_while(text, line, is_blank)}.of(text);
}

}  // namespace rewright::rules::pattern
