#include "syntax/markup/markdown_lines.h"

#include <algorithm>

#include "rewright/syntax/markup.h"
#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

size_t leading_run(std::string_view words) {
  return std::min(words.find_first_not_of(byte_at(words, 0)), words.size());
}

bool ends_word(std::string_view words, size_t offset) {
  return offset == words.size() || is_blank(byte_at(words, offset));
}

}  // namespace

bool Fence::is_closed_by(std::string_view words) const {
  return words.starts_with(mark) && words.size() >= size && leading_run(words) == words.size();
}

std::string_view Fence::directive() const {
  const size_t end = skip_while(info, 1, [](char c) { return is_alnum(c) || is_one_of(c, "-_:"); });
  return info.starts_with('{') && byte_at(info, end) == '}' ? info.substr(1, end - 1) : "";
}

std::optional<Fence> fence_in(std::string_view words) {
  if (!is_one_of(byte_at(words, 0), "`~:")) return std::nullopt;
  const Fence fence{words[0], leading_run(words), trim(words.substr(leading_run(words)))};
  if (fence.size < 3 || (fence.mark == '`' && is_one_of('`', fence.info))) return std::nullopt;
  return fence;
}

size_t list_marker_size(std::string_view words) {
  constexpr size_t most_digits = 9;
  const size_t digits = skip_while(words, 0, is_digit);
  const bool has_mark = is_one_of(byte_at(words, digits), digits == 0 ? "-+*" : ".)");
  return has_mark && digits <= most_digits && ends_word(words, digits + 1) ? digits + 1 : 0;
}

size_t definition_marker_size(std::string_view words) {
  if (words.starts_with(':')) return words.size() > 1 && is_blank(words[1]) ? 1 : 0;
  const size_t close = words.starts_with("[^") ? words.find(']') : 0;
  return close > 2 && close < words.size() && byte_at(words, close + 1) == ':' ? close + 2 : 0;
}

bool opens_admonition(std::string_view words) {
  if (!words.starts_with("!!!") && !words.starts_with("???") && !words.starts_with("===")) {
    return false;
  }
  const size_t title = skip_while(words, 3, [](char c) { return is_one_of(c, "+! "); });
  return words[0] == '=' ? is_one_of(byte_at(words, title), "\"'")
                         : title < words.size() && words[title] != '?';
}

bool is_thematic_break(std::string_view words) {
  const char mark = byte_at(words, 0);
  return is_one_of(mark, "-*_") &&
         std::ranges::all_of(words, [&](char c) { return c == mark || is_blank(c); }) &&
         std::ranges::count(words, mark) >= 3;
}

bool is_setext_underline(std::string_view words) {
  return is_one_of(byte_at(words, 0), "=-") && leading_run(words) == words.size();
}

std::optional<std::string_view> atx_heading_text(std::string_view words) {
  constexpr size_t deepest_level = 6;
  if (!words.starts_with('#')) return std::nullopt;
  const size_t level = leading_run(words);
  if (level > deepest_level || !ends_word(words, level)) return std::nullopt;
  const size_t closer = skip_back_while(words, words.size(), [](char c) { return c == '#'; });
  if (is_blank(byte_at(words, closer - 1))) words = words.substr(0, closer);
  return trim(words.substr(level));
}

Span take_heading_id(std::string_view text, Span& heading) {
  const std::string_view words = heading.of(text);
  const size_t open = words.rfind('{');
  if (!words.ends_with('}') || open == words.npos) return {};
  // Also `{: #id .class}`, and MDX's `{/* #id */}`.
  const size_t first = skip_while(words, open + 1, [](char c) { return is_one_of(c, ":/* "); });
  const bool is_keyed = words.substr(first).starts_with("id=");
  if (!is_one_of(words[first], "#.") && !is_keyed) return {};
  const size_t hash = is_keyed ? first + (words[first + 3] == '"' ? 3 : 2)
                               : std::min(words.find('#', first), words.size() - 1);
  const size_t end = skip_while(words, hash + 1, [](char c) { return !is_one_of(c, " }\""); });
  const Span id{heading.begin + hash + 1, heading.begin + end};
  heading =
      trimmed(text, {heading.begin, heading.begin + open - (byte_at(words, open - 1) == '\\')});
  return id;
}

std::string_view raw_html_closer(std::string_view words) {
  if (words.starts_with("<!--")) return "-->";
  if (words.starts_with("</")) return {};
  const std::string_view name = html_tag_name(words);
  if (name == "script") return "</script>";
  return name == "style" ? "</style>" : "";
}

bool opens_html_block(std::string_view words) {
  const std::string_view name = html_tag_name(words);
  return is_html_block_tag(name) || words.starts_with("<!") ||
         (!name.empty() && words.find('>') + 1 == words.size());
}

std::string_view myst_label(std::string_view words) {
  const bool is_label =
      words.starts_with('(') && words.find(')') + 2 == words.size() && words.ends_with('=');
  return is_label ? words.substr(1, words.size() - 3) : "";
}

}  // namespace rewright::syntax
