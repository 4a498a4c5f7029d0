#include "rewright/text/source.h"

#include <algorithm>

#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright {

void Location::fail(std::string_view problem, std::string_view advice) const {
  const std::string_view text = source->text;
  const std::string name = printable(source->name);
  if (text.empty()) rewright::fail("{}: {}\n  help: {}", name, problem, advice);

  constexpr size_t context = 60;
  const size_t at = std::min(offset, text.size());
  const Position position = PositionCursor(text).at(at);
  const Span line = line_around(text, at);
  size_t begin = at - std::min(at - line.begin, context);
  while (begin < at && is_continuation_byte(text[begin])) ++begin;
  std::string before = (begin > line.begin ? "..." : "") + printable(Span{begin, at}.of(text));
  std::string after = printable(abbreviate(Span{at, line.end}.of(text), context));
  std::ranges::replace(before, '\t', ' ');
  std::ranges::replace(after, '\t', ' ');
  rewright::fail("{}:{}:{}: {}\n    {}{}\n    {}^\n  help: {}", name, position.line,
                 position.column, problem, before, after, std::string(display_width(before), ' '),
                 advice);
}

}  // namespace rewright
