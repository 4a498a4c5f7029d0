#include "rewright/syntax/escapes.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

/// `\U0001F600` is the longest but for those with braces, inside which no word runs on.
constexpr size_t longest_escape = 10;

size_t escape_size(std::string_view rest) {
  const auto digits_after = [&](size_t start, size_t most, std::string_view digits) {
    return std::min({rest.find_first_not_of(digits, start), rest.size(), start + most});
  };
  constexpr std::string_view hex = "0123456789abcdefABCDEF";
  const char letter = byte_at(rest, 1);
  if (is_digit(letter)) return digits_after(2, 2, "01234567");
  if (is_one_of(letter, "xuU")) {
    const size_t size = digits_after(2, letter == 'x' ? 2 : letter == 'u' ? 4 : 8, hex);
    return size > 2 ? size : 0;
  }
  return is_one_of(letter, "abefnrtv") ? 2 : 0;
}

bool is_unescaped_backslash(std::string_view text, size_t offset) {
  if (byte_at(text, offset) != '\\') return false;
  return (offset - skip_back_while(text, offset, [](char c) { return c == '\\'; })) % 2 == 0;
}

/// A raw string has no escapes: `r"C:\new"` names a folder.
bool has_escapes(const Document& document, size_t offset) {
  const Scopes scopes = document.scopes().at(offset);
  if ((scopes & scope::string) == 0 && scopes != scope::docstring) return false;
  const Region* region = document.region_at(offset);
  if (region == nullptr || (scopes & scope::sample) != 0) return true;
  const std::string_view opener = Span{region->span.begin, region->body.begin}.of(document.text());
  return opener.find_first_of("rR@") == opener.npos;
}

/// The escape of a string that holds the byte at `offset`, or an empty span.
Span escape_around(const Document& document, size_t offset) {
  const std::string_view text = document.text();
  for (size_t at = offset; at-- > 0 && offset - at < longest_escape;) {
    if (is_alnum(text[at])) continue;
    if (!is_unescaped_backslash(text, at)) break;
    const Span escape{at, at + escape_size(text.substr(at, longest_escape))};
    if (escape.contains(offset) && has_escapes(document, at)) return escape;
    break;
  }
  return {};
}

}  // namespace

bool starts_in_escape(const Document& document, Span letters) {
  // A lone letter after a backslash is one wherever it stands: in a regex, a comment, a command.
  const std::string_view text = document.text();
  if (letters.size() == 1 && is_unescaped_backslash(text, letters.begin - 1) &&
      is_alpha(text[letters.begin])) {
    return true;
  }
  return is_alnum(byte_at(text, letters.begin)) && !escape_around(document, letters.begin).empty();
}

bool splits_json_escape(std::string_view json, size_t offset) {
  constexpr size_t unicode_escape = 6;
  for (size_t back = 1; back < unicode_escape && back <= offset; ++back) {
    if (!is_unescaped_backslash(json, offset - back)) continue;
    return back == 1 || json[offset - back + 1] == 'u';
  }
  return false;
}

bool follows_string_escape(const Document& document, size_t offset) {
  return offset > 0 && escape_around(document, offset - 1).end == offset;
}

}  // namespace rewright::syntax
