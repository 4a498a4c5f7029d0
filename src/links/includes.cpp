#include "links/includes.h"

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::links {

bool is_preprocessed(const syntax::Document& document) {
  return document.has(syntax::feature::includes) ||
         is_among(ascii_lowercase(extension(document.path())), ".idl .inc .def .rc .l .y .in");
}

std::optional<Link> include_at(std::string_view text, size_t offset) {
  const size_t line = skip_back_while(text, offset, is_blank);
  if (byte_at(text, offset) != '#' || (line > 0 && text[line - 1] != '\n')) return std::nullopt;
  const size_t word = skip_while(text, offset + 1, is_blank);
  const size_t word_end = skip_while(text, word, is_name_byte);
  const size_t open = skip_while(text, word_end, is_blank);
  if (!is_one_of(byte_at(text, open), "\"<") ||
      !is_among(Span{word, word_end}.of(text), "include import embed")) {
    return std::nullopt;
  }
  const char closer = text[open] == '<' ? '>' : '"';
  const size_t close = skip_while(text, open + 1, [&](char c) { return c != closer && c != '\n'; });
  if (byte_at(text, close) != closer) return std::nullopt;
  return Link{{open + 1, close},
              closer == '>' ? Link::Kind::angle_include : Link::Kind::quoted_include};
}

void add_includes(const syntax::Document& document, std::vector<Link>& found) {
  const std::string_view text = document.text();
  // Only a raw string can hold a line that looks like a directive, so others need no lexing.
  const bool has_raw_strings = text.find("R\"") != text.npos;
  for (size_t hash = text.find('#'); hash != text.npos; hash = text.find('#', hash + 1)) {
    const std::optional<Link> include = include_at(text, hash);
    if (!include) continue;
    const syntax::Region* region = has_raw_strings ? document.region_at(hash) : nullptr;
    if (region == nullptr || region->kind != syntax::Region::Kind::string)
      found.push_back(*include);
  }
}

}  // namespace rewright::links
