// PHP: islands of code in a page of HTML.

#include <algorithm>
#include <string>

#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

/// Calls `take` for each part of `span` that lies outside the islands.
template <typename Take>
void for_each_part(Span span, const std::vector<Span>& islands, Take take) {
  auto island = std::partition_point(islands.begin(), islands.end(),
                                     [&](Span other) { return other.end <= span.begin; });
  for (; island != islands.end() && island->begin < span.end; ++island) {
    if (island->begin > span.begin) take(Span{span.begin, island->begin});
    span.begin = island->end;
  }
  if (span.begin < span.end) take(span);
}

/// Lexes the page with its islands blanked, since one may stand anywhere, even inside a tag.
void read_page(Lexer& lexer, const std::vector<Span>& islands) {
  std::string page(lexer.text);
  for (const Span island : islands) page.replace(island.begin, island.size(), island.size(), ' ');
  Lexed html = lex(page, *language_named("html"));

  std::vector<Region>& regions = lexer.out.regions;
  const auto php_regions = static_cast<std::ptrdiff_t>(regions.size());
  for (const Region& region : html.regions) {
    for_each_part(region.span, islands, [&](Span part) {
      const Span body{std::clamp(region.body.begin, part.begin, part.end),
                      std::clamp(region.body.end, part.begin, part.end)};
      regions.push_back({part, body, region.kind});
    });
  }
  std::inplace_merge(regions.begin(), regions.begin() + php_regions, regions.end(),
                     [](const Region& a, const Region& b) { return a.span.begin < b.span.begin; });

  auto sample = html.markup.samples.begin();
  for (const Span prose : html.prose) {
    const bool is_sample = sample != html.markup.samples.end() && sample->span == prose;
    for_each_part(prose, islands, [&](Span part) {
      if (is_sample && part != prose) return;  // A sample with an island in it is left as code.
      lexer.add_prose(part);
      if (is_sample) lexer.out.markup.samples.push_back(*sample);
    });
    if (is_sample) ++sample;
  }
}

size_t next_island(std::string_view text, size_t offset) {
  while ((offset = text.find("<?", offset)) != text.npos && text.substr(offset + 2, 3) == "xml") {
    ++offset;
  }
  return offset;
}

}  // namespace

bool php_comment(Lexer& lexer, const Construct& construct) {
  if (lexer.sees("#[", lexer.position)) return false;
  const size_t body = lexer.position + construct.open.size();
  size_t end = body;
  while (end < lexer.text.size() && lexer.text[end] != '\n' && !lexer.sees("?>", end)) ++end;
  lexer.add(Region::Kind::line_comment, {lexer.position, end}, {body, end});
  return true;
}

bool php_end(Lexer& lexer, const Construct& construct) {
  lexer.position += construct.open.size();
  lexer.stop();
  return true;
}

void read_php(Lexer& lexer) {
  const std::string_view text = lexer.text;
  size_t begin = next_island(text, 0);
  // Samples seldom have the opening tag.
  if (begin == text.npos && !trim_left(text).starts_with('<')) begin = 0;
  std::vector<Span> islands;
  for (; begin != text.npos; begin = next_island(text, lexer.position)) {
    lexer.position = begin;
    lexer.read_code();
    islands.push_back({begin, lexer.position});
  }
  if (islands.empty() || islands.front().size() < text.size()) read_page(lexer, islands);
}

}  // namespace rewright::syntax::hooks
