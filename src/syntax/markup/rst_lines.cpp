#include "syntax/markup/rst_lines.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"
#include "syntax/markup/loose_samples.h"
#include "syntax/markup/rst_links.h"

namespace rewright::syntax {
namespace {

/// Where what follows the `..` of explicit markup starts, or 0 when the line has none.
size_t explicit_markup_begin(std::string_view words) {
  return words.starts_with("..") && is_blank(byte_at(words, 2)) ? skip_while(words, 2, is_blank)
                                                                : 0;
}

/// The size of `(a)`, `iv.` and the like, or 0.
size_t enumerator_size(std::string_view words) {
  const size_t begin = words.starts_with('(') ? 1 : 0;
  size_t end = skip_while(words, begin, [](char c) { return is_digit(c) || c == '#'; });
  if (end == begin) end = skip_while(words, begin, [](char c) { return is_one_of(c, "ivxIVX"); });
  if (end == begin && is_alpha(byte_at(words, begin))) ++end;
  return end > begin && is_one_of(byte_at(words, end), begin == 0 ? ".)" : ")") ? end + 1 : 0;
}

size_t field_name_size(std::string_view words) {
  if (!words.starts_with(':') || is_one_of(byte_at(words, 1), " :")) return 0;
  const size_t end = words.find(": ");
  return end != words.npos && words.find('`') > end ? end + 1 : 0;
}

size_t footnote_label_size(std::string_view words) {
  const size_t begin = explicit_markup_begin(words);
  const size_t end = begin > 0 && byte_at(words, begin) == '[' ? words.find(']', begin) + 1 : 0;
  return end == words.size() || is_blank(byte_at(words, end)) ? end : 0;
}

bool is_adornment(std::string_view words) {
  const char mark = byte_at(words, 0);
  return mark > ' ' && is_ascii(mark) && !is_alnum(mark) &&
         words.find_first_not_of(mark) == words.npos;
}

}  // namespace

std::optional<DirectiveLine> directive_on(std::string_view text, Span words) {
  text = text.substr(0, words.end);
  size_t at = words.begin + explicit_markup_begin(words.of(text));
  if (at == words.begin) return std::nullopt;
  DirectiveLine line;
  if (const size_t bar = text.find('|', at + 1); byte_at(text, at) == '|' && bar != text.npos) {
    line.substitution = {at + 1, bar};
    at = skip_while(text, bar + 1, is_blank);
  }
  const size_t colons = text.find("::", at);
  if (colons == text.npos || !is_alnum(text[at])) return std::nullopt;
  line.name = trimmed(text, {at, colons});
  line.argument = trimmed(text, {colons + 2, words.end});
  const auto is_in_name = [](char c) { return is_alnum(c) || is_one_of(c, "-_:+."); };
  return std::ranges::all_of(line.name.of(text), is_in_name) ? std::optional(line) : std::nullopt;
}

size_t block_marker_size(std::string_view words) {
  if (const size_t size = bullet_size(words); size > 0) return size;
  const size_t end =
      std::max({enumerator_size(words), field_name_size(words), footnote_label_size(words)});
  return end > 0 && is_blank(byte_at(words, end)) ? skip_while(words, end, is_blank) : 0;
}

bool opens_rst_comment(std::string_view words) {
  if (words == "..") return true;
  const size_t begin = explicit_markup_begin(words);
  const std::string_view rest = words.substr(begin);
  const std::string_view first = rest.substr(0, rest.find(' '));
  return begin > 0 && !is_one_of(byte_at(rest, 0), "_|") && footnote_label_size(words) == 0 &&
         first.find("::") == first.npos && !rest.substr(first.size()).starts_with(" ::");
}

bool read_target(std::string_view text, Span first_line, DocLines below, Markup& markup) {
  const std::string_view words = first_line.of(text);
  const size_t underscore = explicit_markup_begin(words);
  size_t name_end = 2;
  if (!words.starts_with("__ ")) {
    if (underscore == 0 || byte_at(words, underscore) != '_') return false;
    const bool is_quoted = byte_at(words, underscore + 1) == '`';
    size_t colon = is_quoted ? words.find("`:", underscore + 2) : words.find(": ");
    while (!is_quoted && colon != words.npos && byte_at(words, colon - 1) == '\\')
      colon = words.find(": ", colon + 1);
    name_end = colon != words.npos ? colon + (is_quoted ? 2 : 1) : words.size();
    if (!words.substr(0, name_end).ends_with(':')) return false;
  }
  Span destination = trimmed(text, {first_line.begin + name_end, first_line.end});
  const size_t parts = (destination.empty() ? 0 : 1) + below.size();
  if (destination.empty() && !below.empty()) destination = below[0].word_span(text);
  // A URL that is broken over lines is no one stretch of text.
  if (parts == 1) add_rst_destination(text, destination, markup);
  if (parts > 1) markup.addresses.push_back({destination.begin, below.back().span.end});
  if (underscore == 0 || words.substr(underscore).starts_with("__:")) {
    markup.anonymous_targets.push_back(
        {first_line.begin + underscore, first_line.begin + underscore + 1});
    return true;
  }

  Span name{first_line.begin + underscore + 1, first_line.begin + name_end - 1};
  if (name.size() > 2 && text[name.begin] == '`') name = {name.begin + 1, name.end - 1};
  markup.names.push_back(name);
  markup.anchors.push_back({name, parts == 0 ? Anchor::Kind::label : Anchor::Kind::definition});
  return true;
}

std::optional<Heading> title_at(std::string_view text, DocLines lines, size_t index) {
  const auto words = [&](size_t at) { return at < lines.size() ? lines[at].words(text) : ""; };
  const bool has_overline = is_adornment(words(index));
  const size_t title = has_overline ? index + 1 : index;
  const std::string_view underline = words(title + 1);
  if (words(title).empty() || is_adornment(words(title)) || !is_adornment(underline) ||
      lines[title + 1].indent != lines[index].indent || lines[title].indent < lines[index].indent ||
      (has_overline && words(index)[0] != underline[0])) {
    return std::nullopt;
  }
  Heading heading{.text = lines[title].word_span(text),
                  .underline = lines[title + 1].word_span(text)};
  heading.inset = lines[title].indent - lines[index].indent;
  if (has_overline) heading.overline = lines[index].word_span(text);
  // docutils takes a short underline for text, unless it has at least four marks.
  const bool is_short = underline.size() < heading.inset + display_width(words(title));
  const bool opens_fence = is_one_of(underline[0], "`~") && words(title).ends_with(':');
  if (is_short && (underline.size() < 4 || opens_fence)) return std::nullopt;
  return heading;
}

}  // namespace rewright::syntax
