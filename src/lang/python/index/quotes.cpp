#include "lang/python/index/quotes.h"

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python::index {
namespace {

bool starts_format_string(std::string_view text, size_t quote) {
  size_t begin = quote;
  while (quote - begin < 3 && is_name_byte(byte_at(text, begin - 1))) --begin;
  return is_among(ascii_lowercase(Span{begin, quote}.of(text)), "f fr rf t tr rt");
}

/// Passes the code in the braces of an f-string or a t-string, which may hold strings of its own.
size_t skip_replacement_field(std::string_view text, size_t at, size_t depth) {
  if (depth > deepest_brackets) return unclosed;
  size_t brackets = 0;
  bool is_in_format = false;
  while (at < text.size()) {
    const char c = text[at];
    if (c == '}' && brackets == 0) return at + 1;
    if (is_in_format) {
      at = c == '{' ? skip_replacement_field(text, at + 1, depth + 1) : at + 1;
    } else if (c == '"' || c == '\'') {
      at = read_quoted(text, at, depth).end;
    } else if (c == '#') {
      at = line_end(text, at);
    } else {
      if (is_one_of(c, "([{")) ++brackets;
      if (is_one_of(c, ")]}") && brackets > 0) --brackets;
      is_in_format = c == ':' && brackets == 0;
      ++at;
    }
  }
  return unclosed;
}

}  // namespace

Quoted read_quoted(std::string_view text, size_t begin, size_t depth) {
  const char quote = text[begin];
  const bool is_triple = byte_at(text, begin + 1) == quote && byte_at(text, begin + 2) == quote;
  const bool is_format = starts_format_string(text, begin);
  Quoted quoted{is_triple ? 3U : 1U};
  for (size_t at = begin + quoted.quote_size; at < text.size();) {
    const char c = text[at];
    if (c == quote && text.substr(at).starts_with(text.substr(begin, quoted.quote_size))) {
      quoted.end = at + quoted.quote_size;
      break;
    }
    if (c == '\n' && !is_triple) break;
    if (c == '{' && is_format && byte_at(text, at + 1) != '{') {
      quoted.has_code = true;
      at = skip_replacement_field(text, at + 1, depth + 1);
    } else {
      const bool is_pair = c == '\\' ? byte_at(text, at + 1) != '{' : c == '{' && is_format;
      at += is_pair ? 2 : 1;
    }
  }
  return quoted;
}

}  // namespace rewright::lang::python::index
