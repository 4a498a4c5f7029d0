// Strings and characters whose delimiters depend on a prefix or on what they hold.

#include <algorithm>
#include <cstring>
#include <string>

#include "rewright/text/unicode.h"
#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

size_t skip_run(std::string_view text, size_t offset, char byte) {
  return skip_while(text, offset, [byte](char c) { return c == byte; });
}

bool read_raw(Lexer& lexer, Span opener, std::string_view close,
              Region::Kind kind = Region::Kind::string) {
  const std::string_view text = lexer.text;
  // Unlike find(), this stays linear when the closer is long and repetitive.
  const void* hit =
      memmem(text.data() + opener.end, text.size() - opener.end, close.data(), close.size());
  const size_t end = hit == nullptr
                         ? text.size()
                         : static_cast<size_t>(static_cast<const char*>(hit) - text.data());
  lexer.add(kind, {opener.begin, std::min(end + close.size(), text.size())}, {opener.end, end});
  return true;
}

}  // namespace

bool escaped_byte(Lexer& lexer, const Construct& /*construct*/) {
  lexer.position = std::min(lexer.position + 2, lexer.text.size());
  return true;
}

bool c_string(Lexer& lexer, const Construct& construct) {
  const size_t quote = lexer.position;
  const std::string_view prefix = lexer.name_before(quote);
  if (is_among(prefix, "R LR uR UR u8R")) {
    constexpr size_t longest_delimiter = 16;
    const std::string_view ahead = lexer.text.substr(quote + 1, longest_delimiter + 1);
    const size_t size = ahead.find_first_of("()\\ \t\n");
    if (size != ahead.npos && ahead[size] == '(') {
      return read_raw(lexer, {quote - prefix.size(), quote + size + 2},
                      ")" + std::string(ahead.substr(0, size)) + '"');
    }
  }
  const size_t begin = is_among(prefix, "L u U u8") ? quote - prefix.size() : quote;
  return lexer.read_string({begin, quote + 1}, construct);
}

bool c_character(Lexer& lexer, const Construct& construct) {
  const size_t quote = lexer.position;
  const std::string_view prefix = lexer.name_before(quote);
  // After any other name it separates digits, or is an apostrophe in `#error` or `#if 0` text.
  if (prefix.empty() || is_among(prefix, "L u U u8")) {
    return lexer.read_string({quote - prefix.size(), quote + 1}, construct);
  }
  return is_among(prefix, "case return") && lexer.read_string({quote, quote + 1}, construct);
}

bool c_header_name(Lexer& lexer, const Construct& construct) {
  // Only a name such as <a//b.h> needs hiding, so the hook waits for the slashes.
  const size_t name = skip_back_while(
      lexer.text, lexer.position, [](char c) { return is_name_byte(c) || is_one_of(c, "./-"); });
  const bool is_header =
      byte_at(lexer.text, name - 1) == '<' &&
      is_among(lexer.name_before(skip_back_while(lexer.text, name - 1, is_blank)),
               "include import");
  if (!is_header) return lexer.read_comment(construct);
  lexer.position =
      skip_while(lexer.text, lexer.position, [](char c) { return c != '>' && !is_space(c); });
  return true;
}

bool one_character(Lexer& lexer, const Construct& construct) {
  // Anything longer is a lifetime, a label or a prime.
  const size_t quote = lexer.position;
  const size_t size = character_at(lexer.text, quote + 1).size;
  if (lexer.peek(1) != '\\' && lexer.peek(1 + size) != '\'') return false;
  return lexer.read_string({quote, quote + 1}, construct);
}

bool rust_string(Lexer& lexer, const Construct& construct) {
  const size_t quote = lexer.position;
  const size_t hashes = skip_back_while(lexer.text, quote, [](char c) { return c == '#'; });
  const std::string_view prefix = lexer.name_before(hashes);
  if (is_among(prefix, "r br cr")) {
    return read_raw(lexer, {hashes - prefix.size(), quote + 1},
                    '"' + std::string(quote - hashes, '#'));
  }
  const bool has_prefix = hashes == quote && is_among(prefix, "b c");
  return lexer.read_string({has_prefix ? quote - 1 : quote, quote + 1}, construct);
}

bool swift_raw_string(Lexer& lexer, const Construct& /*construct*/) {
  const size_t begin = lexer.position;
  const size_t quote = skip_run(lexer.text, begin, '#');
  const std::string hashes(quote - begin, '#');
  if (byte_at(lexer.text, quote) == '/') return read_raw(lexer, {begin, quote + 1}, '/' + hashes);
  if (byte_at(lexer.text, quote) != '"') {
    lexer.position = quote;
    return true;
  }
  const size_t quotes = lexer.sees("\"\"\"\n", quote) ? 3 : 1;
  const std::string close = std::string(quotes, '"') + hashes;
  const std::string field = '\\' + hashes + '(';
  Construct string{.close = close, .fields = {field}};
  if (quotes == 3) string.traits = trait::multiline;
  return lexer.read_string({begin, quote + quotes}, string);
}

bool scala_string(Lexer& lexer, const Construct& construct) {
  // Any name just before the quote is an interpolator.
  Construct string = construct;
  if (!lexer.name_before(lexer.position).empty()) {
    string.fields = {"${"};
    string.traits |= trait::variables | trait::dollar_escapes | trait::long_fields;
  }
  if (string.has(trait::multiline)) return greedy_long_string(lexer, string);
  return lexer.read_string({lexer.position, lexer.position + 1}, string);
}

bool csharp_string(Lexer& lexer, const Construct& construct) {
  const size_t quote = lexer.position;
  const size_t begin =
      skip_back_while(lexer.text, quote, [](char c) { return is_one_of(c, "$@"); });
  const std::string_view prefix = Span{begin, quote}.of(lexer.text);
  const bool verbatim = is_one_of('@', prefix);
  const size_t quotes = verbatim ? 1 : skip_run(lexer.text, quote, '"') - quote;
  Construct string = construct;
  if (verbatim) string.traits = trait::multiline | trait::doubled;
  if (quotes >= 3) {
    string.close = lexer.text.substr(quote, quotes);
    if (prefix.empty() || quotes > 8) return read_raw(lexer, {begin, quote + quotes}, string.close);
    string.traits = trait::multiline;
  }
  if (is_one_of('$', prefix)) {
    // A raw string's fields open with as many braces as it has dollar signs.
    string.fields = {std::string_view("{{{{{{{{").substr(0, quotes >= 3 ? prefix.size() : 1)};
    string.traits |= trait::formatted | trait::long_fields;
  }
  return lexer.read_string({begin, quote + string.close.size()}, string);
}

bool long_bracket(Lexer& lexer, const Construct& construct) {
  const size_t level = lexer.position + construct.open.size();
  const size_t bracket = skip_run(lexer.text, level, '=');
  if (byte_at(lexer.text, bracket) != '[') return false;
  return read_raw(lexer, {lexer.position, bracket + 1},
                  ']' + std::string(bracket - level, '=') + ']', construct.kind);
}

bool sql_comment(Lexer& lexer, const Construct& construct) {
  // Comments nest in PostgreSQL and T-SQL. In MySQL they do not, and a spare closer is an error
  // unless it is in a string. So a comment nests only when it has such a closer.
  const size_t begin = lexer.position;
  if (lexer.may_look_ahead()) {
    Construct nested = construct;
    nested.traits |= trait::nests;
    lexer.read_comment(nested);
    if (lexer.out.regions.back().body.end < lexer.text.size()) {
      const std::string_view comment = Span{begin + 2, lexer.position}.of(lexer.text);
      const std::string_view extra = comment.substr(comment.find("*/"));
      if (std::count(extra.begin(), extra.end(), '\'') % 2 == 0) return true;
    }
    lexer.back_up(begin);
  }
  return lexer.read_comment(construct);
}

bool sql_string(Lexer& lexer, const Construct& /*construct*/) {
  // Dialects disagree on backslashes: 'C:\' is whole in most, and 'it\'s' in MySQL.
  const std::string_view text = lexer.text;
  size_t end = lexer.position + 1;
  for (; end < text.size(); ++end) {
    const char next = byte_at(text, end + 1);
    if (text[end] == '\'' && next != '\'') break;
    const bool escapes_quote = next == '\'' && is_name_byte(byte_at(text, end + 2));
    if (text[end] == '\'' || (text[end] == '\\' && (next == '\\' || escapes_quote))) ++end;
  }
  lexer.add(Region::Kind::string, {lexer.position, std::min(end + 1, text.size())},
            {lexer.position + 1, end});
  return true;
}

bool sql_dollar_string(Lexer& lexer, const Construct& /*construct*/) {
  const size_t begin = lexer.position;
  const size_t end = skip_while(lexer.text, begin + 1, is_name_byte);
  if (byte_at(lexer.text, end) != '$' || is_digit(lexer.peek(1))) return false;
  const std::string_view tag = Span{begin, end + 1}.of(lexer.text);
  // After AS or DO it quotes a routine's body, which is code; after the body it ends it.
  const size_t before = lexer.previous_token_end();
  const std::string keyword = ascii_lowercase(lexer.name_before(before));
  const bool ends_body = is_among(
      ascii_lowercase(lexer.text.substr(skip_while(lexer.text, end + 1, is_space), 8)), "language");
  if (is_among(keyword, "as do end delimiter") || byte_at(lexer.text, before - 1) == ';' ||
      ends_body || byte_at(lexer.text, end + 1) == ';') {
    lexer.position = end + 1;
    return true;
  }
  return read_raw(lexer, {begin, end + 1}, tag);
}

bool css_url(Lexer& lexer, const Construct& /*construct*/) {
  if (!equals_ignoring_ascii_case(lexer.name_before(lexer.position), "url")) return false;
  const size_t begin = skip_while(lexer.text, lexer.position + 1, is_blank);
  const size_t end = skip_while(lexer.text, begin, [](char c) { return !is_one_of(c, "\"'()\n"); });
  lexer.add(Region::Kind::string, {begin, end}, {begin, end});
  return true;
}

bool greedy_long_string(Lexer& lexer, const Construct& construct) {
  lexer.read_string({lexer.position, lexer.position + construct.open.size()}, construct);
  // More quotes may stand just inside the closer.
  Region& string = lexer.out.regions.back();
  while (lexer.peek() == construct.close.front()) {
    string.span.end = ++lexer.position;
    ++string.body.end;
  }
  return true;
}

}  // namespace rewright::syntax::hooks
