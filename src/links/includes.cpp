#include <algorithm>

#include "links/scanners.h"
#include "rewright/text/ascii.h"

namespace rewright::links {
namespace {

bool is_in_string(const syntax::Document& document, size_t offset) {
  const std::vector<syntax::Region>& regions = document.regions();
  const auto region = std::ranges::upper_bound(
      regions, offset, {}, [](const syntax::Region& each) { return each.span.end; });
  return region != regions.end() && region->span.contains(offset) &&
         region->kind == syntax::Region::Kind::string;
}

}  // namespace

void scan_includes(const syntax::Document& document, Links& found) {
  const std::string_view text = document.text();
  // Only a raw string can hold a line that looks like a directive, so others need no lexing.
  const bool has_raw_strings = text.find("R\"") != std::string_view::npos;
  for (size_t hash = text.find('#'); hash != std::string_view::npos;
       hash = text.find('#', hash + 1)) {
    const size_t line = skip_back_while(text, hash, is_blank);
    if (line > 0 && text[line - 1] != '\n') continue;
    const size_t word = skip_while(text, hash + 1, is_blank);
    const size_t word_end = skip_while(text, word, is_name_byte);
    const std::string_view directive = Span{word, word_end}.of(text);
    if (directive != "include" && directive != "import" && directive != "embed") continue;

    const size_t open = skip_while(text, word_end, is_blank);
    if (!is_one_of(byte_at(text, open), "\"<")) continue;
    const char closer = text[open] == '<' ? '>' : '"';
    const size_t close =
        skip_while(text, open + 1, [&](char c) { return c != closer && c != '\n'; });
    if (byte_at(text, close) != closer) continue;
    if (has_raw_strings && is_in_string(document, hash)) continue;
    found.push_back({{open + 1, close},
                     closer == '>' ? Link::Kind::angle_include : Link::Kind::quoted_include});
  }
}

}  // namespace rewright::links
