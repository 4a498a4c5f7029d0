#include <algorithm>
#include <charconv>

#include "rewright/links/links.h"
#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

using Quoting = Link::Quoting;

bool is_markdown(Quoting quoting) {
  return quoting == Quoting::markdown || quoting == Quoting::markdown_angles;
}

bool is_url(Quoting quoting) { return quoting == Quoting::url || is_markdown(quoting); }

/// Whether YAML would read it as a number, a truth value or nothing.
bool is_typed_in_yaml(std::string_view word) {
  return is_among(ascii_lowercase(word), "true false yes no on off null ~") ||
         (!word.empty() && word.find_first_not_of("0123456789._") == word.npos &&
          is_digit(word[0]));
}

bool holds_any(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != std::string_view::npos;
}

std::optional<uint32_t> number_in(std::string_view digits, int base) {
  uint32_t number = 0;
  const char* const end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, number, base);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return number;
}

std::optional<uint32_t> entity_code(std::string_view name) {
  constexpr std::pair<std::string_view, char> named[] = {
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  for (const auto& entity : named) {
    if (entity.first == name) return entity.second;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = ascii_lower(byte_at(name, 1)) == 'x';
  return number_in(name.substr(is_hex ? 2 : 1), is_hex ? 16 : 10);
}

/// Decodes the escape at the start of `rest`, if there is one, and returns its size.
size_t decode_escape(std::string_view rest, Quoting quoting, std::string& path) {
  const char next = byte_at(rest, 1);
  const bool is_punctuation = next > ' ' && is_ascii(next) && !is_alnum(next);
  const bool has_backslashes = is_markdown(quoting) || quoting == Quoting::yaml_double;
  if (quoting == Quoting::rst_uri && rest.starts_with("\\ ")) {
    path += ' ';
    return 2;
  }
  if ((rest[0] == '\\' && has_backslashes && is_punctuation) ||
      (quoting == Quoting::yaml_single && rest.starts_with("''"))) {
    path += next;
    return 2;
  }
  if (!is_url(quoting)) return 0;
  if (rest[0] == '%' && rest.size() >= 3) {
    const std::optional<uint32_t> byte = number_in(rest.substr(1, 2), 16);
    if (byte) path += static_cast<char>(*byte);
    return byte ? 3 : 0;
  }
  const size_t end = rest[0] == '&' ? rest.substr(0, 10).find(';') : std::string_view::npos;
  if (end == std::string_view::npos) return 0;
  const std::optional<uint32_t> code = entity_code(rest.substr(1, end - 1));
  if (!code || *code > 0x10FFFF) return 0;
  append_utf8(path, *code);
  return end + 1;
}

std::string percent_escaped(char c) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(c);
  return {'%', digits[byte >> 4], digits[byte & 15]};
}

bool has_balanced_parentheses(std::string_view name) {
  int depth = 0;
  for (const char c : name) {
    if (c == '(') ++depth;
    if (c == ')' && --depth < 0) return false;
  }
  return depth == 0;
}

std::string url_segment(std::string_view name, std::string_view old_written, Quoting quoting) {
  const bool keeps_spaces =
      holds_any(old_written, " ") ||
      (quoting == Quoting::markdown_angles && old_written.find("%20") == std::string_view::npos);
  const bool escapes_unicode =
      is_ascii(old_written) && !is_ascii(decode_link(old_written, quoting));
  const bool keeps_parentheses = is_markdown(quoting) && has_balanced_parentheses(name);
  std::string written;
  for (const char c : name) {
    const bool is_kept = is_alnum(c) || is_one_of(c, "-._~+,@!$") || (c == ' ' && keeps_spaces) ||
                         (!is_ascii(c) && !escapes_unicode) ||
                         (is_one_of(c, "()") && keeps_parentheses);
    written += is_kept ? std::string(1, c) : percent_escaped(c);
  }
  return written;
}

/// Names that the old link held are written as it wrote them.
std::string encode_url(std::string_view path, std::string_view old_written, Quoting quoting) {
  const std::vector<std::string_view> old_segments = split(old_written, '/');
  std::vector<std::string> segments;
  for (const std::string_view name : split(path, '/')) {
    const auto old = std::ranges::find_if(old_segments, [&](std::string_view segment) {
      return decode_link(segment, quoting) == name && !holds_any(segment, ":");
    });
    segments.push_back(old != old_segments.end() ? std::string(*old)
                                                 : url_segment(name, old_written, quoting));
  }
  return join(segments, "/");
}

std::string with_escapes(std::string_view path, std::string_view special, char escape) {
  std::string written;
  for (const char c : path) {
    if (is_one_of(c, special)) written += escape;
    written += c;
  }
  return written;
}

/// What would end a path that has no escapes, or turn it into something else.
std::string_view unwritable_bytes(const Link& link) {
  if (link.quoting == Quoting::literal) return "\"'`\\$";
  if (link.quoting == Quoting::word) return " \"'`<>{}%:";
  switch (link.kind) {
    case Link::Kind::wiki:
      return "[]|#\\";
    case Link::Kind::quoted_include:
      return "\"\\";
    case Link::Kind::angle_include:
      return ">\\";
    default:
      return "`<>\\";
  }
}

}  // namespace

std::string decode_link(std::string_view written, Link::Quoting quoting) {
  std::string path;
  while (!written.empty()) {
    const size_t size = decode_escape(written, quoting, path);
    if (size == 0) path += written[0];
    written.remove_prefix(std::max<size_t>(size, 1));
  }
  return path;
}

std::string decode_entities(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    size_t size = text[0] == '&' ? decode_escape(text, Quoting::url, decoded) : 0;
    // The others that headings hold are marks, such as `&mdash;`, which no anchor keeps.
    const size_t end = text[0] == '&' ? skip_while(text, 1, is_alpha) : 0;
    if (size == 0 && end > 2 && byte_at(text, end) == ';') size = end + 1;
    if (size == 0) decoded += text[0];
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return decoded;
}

std::optional<std::string> encode_link(std::string_view path, std::string_view old_written,
                                       const Link& link) {
  if (is_url(link.quoting)) return encode_url(path, old_written, link.quoting);
  if (holds_any(path, "\n\r\t")) return std::nullopt;
  if (link.quoting == Link::Quoting::yaml_single) return with_escapes(path, "'", '\'');
  if (link.quoting == Link::Quoting::yaml_double) return with_escapes(path, "\"\\", '\\');
  if (link.quoting == Link::Quoting::yaml_plain) {
    const bool is_plain = !holds_any(path, ":#,[]{}") && trim(path) == path &&
                          !is_typed_in_yaml(path) && !is_one_of(byte_at(path, 0), "-?&*!|>'\"%@`");
    return is_plain ? std::string(path) : "'" + with_escapes(path, "'", '\'') + "'";
  }
  if (holds_any(path, unwritable_bytes(link)) || trim(path) != path) {
    return std::nullopt;
  }
  // docutils drops any other space from an image's URI.
  return link.quoting == Link::Quoting::rst_uri ? with_escapes(path, " ", '\\') : std::string(path);
}

std::vector<std::string> spellings_of(std::string_view name) {
  const auto is_unreserved = [](char c) { return is_alnum(c) || is_one_of(c, "-._"); };
  std::string_view longest;
  for (size_t at = 0; at < name.size(); ++at) {
    const size_t end = skip_while(name, at, is_unreserved);
    if (end - at > longest.size()) longest = Span{at, end}.of(name);
    at = end;
  }
  if (longest.empty()) {
    const std::string escape = percent_escaped(name[0]);
    return {std::string(name), escape, ascii_lowercase(escape)};
  }
  // Some writers escape even these, as in `a\_b` or `a%2Db`.
  const size_t mark = longest.find_first_of("-_");
  if (mark == std::string_view::npos) return {std::string(longest)};
  const std::string start(longest.substr(0, mark));
  const std::string escape = percent_escaped(longest[mark]);
  return {std::string(longest), start + '\\' + longest[mark], start + escape,
          start + ascii_lowercase(escape)};
}

}  // namespace rewright::links
