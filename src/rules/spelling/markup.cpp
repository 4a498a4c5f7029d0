#include "rules/spelling/markup.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::rules::spelling {
namespace {

struct TwoLines {
  std::string_view own;
  std::string_view next;
};

/// Cut at a length that no heading or table row has, which keeps a huge line linear.
TwoLines lines_at(std::string_view text, Span word) {
  constexpr size_t reach = 300;
  const size_t offset = std::min(word.begin, reach);
  const std::string_view near = text.substr(word.begin - offset, offset + 2 * reach);
  const Span own = line_around(near, offset);
  const std::string_view rest = near.substr(std::min(own.end + 1, near.size()));
  return {trim_right(own.of(near)), trim_right(rest.substr(0, rest.find('\n')))};
}

bool is_underline(std::string_view line) {
  return !line.empty() && is_one_of(line.front(), "=-~^\"'`#*+_.:") &&
         line.find_first_not_of(line.front()) == std::string_view::npos;
}

}  // namespace

bool is_in_markdown_heading(std::string_view text, Span word) {
  const TwoLines lines = lines_at(text, word);
  return lines.own.starts_with('#') || (is_underline(lines.next) && is_one_of(lines.next[0], "=-"));
}

bool is_in_rst_title(std::string_view text, Span word) {
  return is_underline(lines_at(text, word).next);
}

bool upsets_rst_layout(std::string_view text, Span word, std::string_view correction) {
  const size_t old_width = display_width(word.of(text));
  const size_t new_width = display_width(correction);
  if (old_width == new_width) return false;
  const TwoLines lines = lines_at(text, word);
  if (trim_left(lines.own).starts_with('|') && lines.own.ends_with('|')) return true;
  if (!is_underline(lines.next)) return false;
  const size_t title = display_width(lines.own);
  return title <= lines.next.size() && title + new_width > lines.next.size() + old_width;
}

}  // namespace rewright::rules::spelling
