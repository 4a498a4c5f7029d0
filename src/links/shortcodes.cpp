#include "links/shortcodes.h"

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

/// `action` is what stands between `{{` and `}}`, trimmed.
bool writes_nothing(std::string_view action) {
  const size_t word_end = skip_while(action, action.starts_with('$') ? 1 : 0, is_name_byte);
  const std::string_view rest = trim_left(action.substr(word_end));
  if (action.starts_with('$')) return rest.starts_with(":=") || rest.starts_with('=');
  return action.starts_with("/*") ||
         is_among(action.substr(0, word_end), "if else with range end break continue errorf warnf");
}

}  // namespace

std::optional<Shortcode> shortcode_at(std::string_view text, size_t at) {
  if (!text.substr(at).starts_with("{{") || !is_one_of(byte_at(text, at + 2), "<%"))
    return std::nullopt;
  const size_t first = skip_while(text, at + 3, is_space);
  const bool closes = byte_at(text, first) == '/';
  const size_t name = closes ? skip_while(text, first + 1, is_space) : first;
  const auto is_in_name = [](char c) { return is_name_byte(c) || c == '-' || c == '/'; };
  size_t end = skip_while(text, name, is_in_name);
  if (end > name && text[end - 1] == '/') --end;
  if (end == name) return std::nullopt;
  return Shortcode{at, {name, end}, closes, text[at + 2] == '<'};
}

std::vector<Shortcode> shortcodes_in(std::string_view text) {
  std::vector<Shortcode> all;
  for (size_t at = text.find("{{"); at != text.npos; at = text.find("{{", at + 2)) {
    if (const std::optional<Shortcode> shortcode = shortcode_at(text, at))
      all.push_back(*shortcode);
  }
  return all;
}

bool only_shows_pages(std::string_view template_text) {
  const auto is_padding = [](char c) { return is_space(c) || c == '-'; };
  for (std::string_view rest = trim(template_text); !rest.empty(); rest = trim_left(rest)) {
    if (!rest.starts_with("{{")) return false;
    const size_t begin = skip_while(rest, 2, is_padding);
    // A comment may hold braces.
    const size_t close =
        rest.find("}}", rest.substr(begin).starts_with("/*") ? rest.find("*/") : begin);
    if (close == rest.npos) return false;
    const std::string_view action =
        Span{begin, std::max(begin, skip_back_while(rest, close, is_padding))}.of(rest);
    if (!writes_nothing(action) && !action.ends_with(".RenderShortcodes") &&
        !action.ends_with(".Content")) {
      return false;
    }
    rest.remove_prefix(close + 2);
  }
  return true;
}

}  // namespace rewright::links
