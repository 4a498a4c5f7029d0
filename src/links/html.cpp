#include <algorithm>

#include "links/scanners.h"
#include "rewright/text/ascii.h"

namespace rewright::links {
namespace {

struct Attribute {
  std::string name;
  Span value;
  size_t end = 0;
};

/// An attribute's value, or the argument of `url(`: quoted, or else up to white space or `stop`.
Span value_at(std::string_view text, size_t at, char stop) {
  const char quote = byte_at(text, at);
  if (quote == '"' || quote == '\'') {
    return {at + 1, std::min(text.find(quote, at + 1), text.size())};
  }
  return {at, skip_while(text, at, [&](char c) { return !is_space(c) && c != stop; })};
}

Attribute attribute_at(std::string_view text, size_t at) {
  const size_t name_end =
      skip_while(text, at + 1, [](char c) { return !is_space(c) && !is_one_of(c, "=<>"); });
  Attribute attribute{ascii_lowercase(Span{at, name_end}.of(text)), {}, name_end};
  const size_t equals = skip_while(text, name_end, is_space);
  if (byte_at(text, equals) != '=') return attribute;
  const size_t start = skip_while(text, equals + 1, is_space);
  attribute.value = value_at(text, start, '>');
  attribute.end = attribute.value.end + (attribute.value.begin - start);
  return attribute;
}

/// `a.png 1x, b.png 2x`
void add_source_set(std::string_view text, Span value, Links& found) {
  const std::string_view list = text.substr(0, value.end);
  for (size_t at = value.begin; at < value.end;) {
    at = skip_while(list, at, [](char c) { return is_space(c) || c == ','; });
    size_t end = skip_while(list, at, [](char c) { return !is_space(c); });
    if (end > at && list[end - 1] == ',') --end;
    add_url(text, {at, end}, Link::Quoting::url, found);
    at = list.find(',', end);
  }
}

/// `0; url=a.html`
void add_refresh(std::string_view text, Span value, Links& found) {
  text = text.substr(0, value.end);
  const size_t key = skip_while(
      text, value.begin, [](char c) { return is_digit(c) || is_space(c) || is_one_of(c, ".;,"); });
  if (key == value.begin || !equals_ignoring_ascii_case(text.substr(key, 3), "url")) return;
  add_url(text, attribute_at(text, key).value, Link::Quoting::url, found);
}

void add_attribute(std::string_view text, const Attribute& attribute, Links& found) {
  const std::string& name = attribute.name;
  if (name == "style") {
    scan_part(scan_css, text, attribute.value, found);
  } else if (name == "srcset") {
    add_source_set(text, attribute.value, found);
  } else if (name == "href" || name == "src" || name == "poster" || name == "data" ||
             name == "xlink:href") {
    add_url(text, trimmed(text, attribute.value), Link::Quoting::url, found);
  }
}

/// Returns where they end.
size_t read_attributes(std::string_view text, size_t at, std::string_view tag, Links& found) {
  while ((at = skip_while(text, at, is_space)) < text.size() && !is_one_of(text[at], "<>")) {
    const Attribute attribute = attribute_at(text, at);
    if (tag != "base") add_attribute(text, attribute, found);
    if (tag == "meta" && attribute.name == "content") add_refresh(text, attribute.value, found);
    at = attribute.end;
  }
  return at;
}

size_t closing_tag(std::string_view text, size_t from, std::string_view name) {
  size_t at = text.find("</", from);
  while (at != std::string_view::npos &&
         !equals_ignoring_ascii_case(text.substr(at + 2, name.size()), name)) {
    at = text.find("</", at + 2);
  }
  return at;
}

}  // namespace

void scan_html(std::string_view text, Links& found) {
  bool scripts_close = true;
  bool styles_close = true;
  for (size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
    const size_t name_begin = ++at;
    if (!is_alpha(byte_at(text, at))) continue;
    at = skip_while(text, at, [](char c) { return is_alnum(c) || is_one_of(c, "-:"); });
    const std::string tag = ascii_lowercase(Span{name_begin, at}.of(text));
    at = read_attributes(text, at, tag, found);
    // Markdown may only be speaking of the tag.
    if ((tag != "script" && tag != "style") || byte_at(text, name_begin - 2) == '`') continue;
    bool& closes = tag == "script" ? scripts_close : styles_close;
    const size_t end = closes ? closing_tag(text, at, tag) : std::string_view::npos;
    closes = end != std::string_view::npos;
    if (!closes) continue;
    if (tag == "style") scan_part(scan_css, text, {at, end}, found);
    at = end;
  }
}

void scan_css(std::string_view text, Links& found) {
  constexpr std::string_view opener = "url(";
  for (size_t at = text.find(opener); at != std::string_view::npos; at = text.find(opener, at)) {
    const Span url = value_at(text, skip_while(text, at + opener.size(), is_space), ')');
    add_url(text, url, Link::Quoting::url, found);
    at = url.end;
  }
}

}  // namespace rewright::links
