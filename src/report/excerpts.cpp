#include "report/excerpts.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::report {
namespace {

/// The offset `count` characters on, or where the line ends.
size_t ahead_in_line(std::string_view text, size_t offset, size_t count) {
  for (; count > 0 && offset < text.size() && text[offset] != '\n'; --count) {
    offset += character_at(text, offset).size;
  }
  return offset;
}

}  // namespace

bool Excerpts::move_to(Position position) {
  const std::string_view text = file_.text();
  for (; position_.line < position.line; position_ = {position_.line + 1, 1}) {
    const size_t end = line_end(text, offset_);
    if (end == text.size()) return false;
    offset_ = end + 1;
  }
  if (position < position_) return false;
  offset_ = ahead_in_line(text, offset_, position.column - position_.column);
  position_ = position;
  return true;
}

std::string Excerpts::of(const plan::Finding& finding) {
  if (!move_to(finding.begin)) return {};

  // Of a long line, only as many characters as fit a usual terminal.
  constexpr size_t width = 100;
  constexpr size_t most_before = 60;
  const std::string_view text = file_.text();
  const size_t before = std::min(finding.begin.column - 1, most_before);
  size_t begin = offset_;
  for (size_t left = before; left > 0; --left) begin -= character_before(text, begin).size;
  const size_t end = ahead_in_line(text, offset_, width - before);
  const size_t length =
      finding.end.line > finding.begin.line ? width : finding.end.column - finding.begin.column;
  const size_t match_end = ahead_in_line(text, offset_, std::min(length, width - before));

  // A tab's width would depend on the margin.
  const auto shown = [&](Span span) {
    return join(split(printable(file_.for_display(span.of(text))), '\t'), "    ");
  };
  const std::string lead =
      (before + 1 < finding.begin.column ? "..." : "") + shown({begin, offset_});
  const std::string match = shown({offset_, match_end});
  const std::string margin = fmt::format("{:>5} | ", finding.begin.line);
  return fmt::format(
      "{}{}{}{}{}\n{}{}{}\n", style_.paint(ink::faint, margin), lead,
      style_.paint(ink::problem, match), shown({match_end, end}),
      end < text.size() && text[end] != '\n' ? "..." : "",
      style_.paint(ink::faint, std::string(margin.size() - 2, ' ') + "| "),
      std::string(display_width(lead), ' '),
      style_.paint(ink::problem, std::string(std::max<size_t>(display_width(match), 1), '^')));
}

}  // namespace rewright::report
