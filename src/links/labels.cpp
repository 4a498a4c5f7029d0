#include "rewright/links/labels.h"

#include <algorithm>
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

/// The span of `words` if they end at `end`. Any white space stands for a space.
std::optional<Span> words_ending_at(std::string_view text, size_t end, std::string_view words) {
  size_t at = end;
  for (size_t left = words.size(); left > 0;) {
    if (is_space(words[left - 1]) && is_space(byte_at(text, at - 1))) {
      left = skip_back_while(words, left, is_space);
      at = skip_back_while(text, at, is_space);
    } else if (byte_at(text, --at) != words[--left]) {
      return std::nullopt;
    }
  }
  return Span{at, end};
}

/// The words, if they are all that stands between one of `openers` and `end`.
std::optional<Span> label_before(std::string_view text, size_t end, std::string_view words,
                                 std::string_view openers) {
  constexpr std::string_view pairs[][2] = {{"", ""},   {"*", "*"},   {"**", "**"}, {"_", "_"},
                                           {"`", "`"}, {"\"", "\""}, {"'", "'"},   {"“", "”"}};
  for (const auto& [open, close] : pairs) {
    if (!text.substr(0, end).ends_with(close)) continue;
    const std::optional<Span> label = words_ending_at(text, end - close.size(), words);
    if (!label || !text.substr(0, label->begin).ends_with(open)) continue;
    const size_t before = skip_back_while(text, label->begin - open.size(), is_blank);
    if (is_one_of(byte_at(text, before - 1), openers)) return label;
  }
  return std::nullopt;
}

/// Between the end of a tag or a wiki link's `|`, and what closes it.
std::optional<Span> label_after(std::string_view text, size_t opener, std::string_view words,
                                std::string_view closer) {
  if (opener == text.npos) return std::nullopt;
  const Span label{opener + 1, opener + 1 + words.size()};
  const bool fits =
      text.substr(label.begin).starts_with(words) && text.substr(label.end).starts_with(closer);
  return fits ? std::optional(label) : std::nullopt;
}

}  // namespace

std::optional<Span> label_saying(std::string_view text, const Link& link, std::string_view words) {
  size_t start = link.path.begin;
  if (link.kind == Link::Kind::wiki) {
    return label_after(text, skip_while(text, link.span().end, [](char c) { return c == '\\'; }),
                       words, "]]");
  }
  const auto back_to = [&](std::string_view mark) {
    const size_t found = text.rfind(mark, start);
    if (found != text.npos && found >= line_begin(text, start)) start = found;
  };
  if (link.kind == Link::Kind::hugo_ref) back_to("{{");
  if (link.kind == Link::Kind::site_import) back_to("@site/");
  if (link.kind == Link::Kind::published) back_to("http");
  const std::string_view before = text.substr(0, start);
  for (const std::string_view lead : {"](", "](<", "]["}) {
    if (before.ends_with(lead)) return label_before(text, start - lead.size(), words, "[");
  }
  if (before.ends_with('<')) {
    return label_before(text, skip_back_while(text, start - 1, is_space), words, "`\n");
  }
  if (link.kind == Link::Kind::config_page) {
    const size_t colon = skip_back_while(text, start, [](char c) { return is_one_of(c, " \"'"); });
    return byte_at(text, colon - 1) == ':' ? label_before(text, colon - 1, words, "-")
                                           : std::nullopt;
  }
  const bool is_attribute = before.ends_with("=\"") || before.ends_with("='");
  return is_attribute ? label_after(text, text.find('>', link.span().end), words, "</")
                      : std::nullopt;
}

std::optional<std::string> spell_label(std::string_view text, const Link& link, Span label,
                                       std::string_view words) {
  const char before = byte_at(text, label.begin - 1);
  if (link.kind == Link::Kind::config_page) {
    const Link::Quoting quoting = before == '"'    ? Link::Quoting::yaml_double
                                  : before == '\'' ? Link::Quoting::yaml_single
                                                   : Link::Quoting::yaml_plain;
    return encode_link(words, "", {.quoting = quoting});
  }
  const bool is_in_role =
      byte_at(text, link.path.begin - 1) == '<' && byte_at(text, link.path.begin - 2) != '(';
  const bool is_bracketed = !is_in_role && before != '>';
  if (((is_in_role || before == '`') && is_one_of('`', words)) ||
      (is_bracketed && std::ranges::count(words, '[') != std::ranges::count(words, ']'))) {
    return std::nullopt;
  }
  return std::string(words);
}

}  // namespace rewright::links
