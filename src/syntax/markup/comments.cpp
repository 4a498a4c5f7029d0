#include <algorithm>

#include "rewright/text/ascii.h"
#include "syntax/byte_search.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

/// The bytes that may_hold_sample() stops at.
constexpr std::array sample_triggers{'`', '~', '>', '@', '\\', ':', ';', '(', '=', '$'};

bool is_sample_sign(std::string_view body, size_t offset) {
  const std::string_view rest = body.substr(offset + 1);
  switch (body[offset]) {
    case '`':
      return true;
    case '~':
      return rest.starts_with("~~");
    case '>':
      return rest.starts_with(">>") || body.substr(0, offset).ends_with("code") ||
             body.substr(0, offset).ends_with("pre") || body.substr(0, offset).ends_with("/tt") ||
             body.substr(0, offset).ends_with("/c");
    case '@':
    case '\\':
      return rest.starts_with("code") || rest.starts_with("link") || rest.starts_with("verbatim") ||
             rest.starts_with("example");
    case ':':
      return rest.empty() || rest.front() == ':' || rest.front() == '\n' ||
             byte_at(body, offset - 1) == ']';
    default:
      return false;
  }
}

/// Whether the line of `offset`, which holds code's punctuation, is indented within its comment.
bool is_on_indented_line(std::string_view body, size_t offset) {
  constexpr size_t longest_lead = 60;
  const size_t floor = offset - std::min(offset, longest_lead);
  size_t begin = offset;
  while (begin > floor && body[begin - 1] != '\n') --begin;
  const size_t star = skip_while(body.substr(0, offset), begin, is_blank);
  if (body[star] == '*') begin = star + 1;
  return body[begin] == '\t' || body.substr(begin).starts_with(" \t") ||
         body.substr(begin).starts_with("   ");
}

/// Most comments have no sample, and this tells without splitting them into lines.
bool may_hold_sample(std::string_view body) {
  for (size_t i = 0; (i = find_one_of(body, i, sample_triggers)) < body.size(); ++i) {
    if (is_one_of(body[i], ";(=$") ? is_on_indented_line(body, i) : is_sample_sign(body, i)) {
      return true;
    }
  }
  return false;
}

/// Whether `next` is a line comment on its own, on the line after that of `comment`.
bool continues_run(std::string_view text, const Region& comment, const Region& next) {
  return comment.kind == Region::Kind::line_comment && next.kind == comment.kind &&
         byte_at(text, comment.span.end) == '\n' &&
         skip_while(text, comment.span.end + 1, is_blank) == next.span.begin;
}

}  // namespace

void find_comment_samples(std::string_view text, const std::vector<Region>& regions, DocStyle style,
                          std::vector<Sample>& samples) {
  Markup found;
  for (size_t first = 0, end = 0; first < regions.size(); first = end) {
    end = first + 1;
    if (regions[first].kind == Region::Kind::string) continue;
    while (end < regions.size() && continues_run(text, regions[end - 1], regions[end])) ++end;
    const std::span<const Region> run(&regions[first], end - first);
    bool worth_reading = style == DocStyle::indented && run.size() > 1;
    for (const Region& region : run) {
      worth_reading = worth_reading || may_hold_sample(region.body.of(text));
    }
    if (worth_reading) read_rst_blocks(text, lines_of(text, run), style, found);
  }
  samples.insert(samples.end(), std::make_move_iterator(found.samples.begin()),
                 std::make_move_iterator(found.samples.end()));
}

std::span<const Region> run_around(std::string_view text, const std::vector<Region>& regions,
                                   const Region& region) {
  const Region* first = &region;
  const Region* last = &region;
  while (first != &regions.front() && continues_run(text, first[-1], *first)) --first;
  while (last != &regions.back() && continues_run(text, *last, last[1])) ++last;
  return {first, last + 1};
}

}  // namespace rewright::syntax
