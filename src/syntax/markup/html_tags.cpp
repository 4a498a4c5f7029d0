#include "syntax/markup/html_tags.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

/// An attribute's value, or the argument of `url(`: quoted, or else up to white space or a `stop`.
Span value_at(std::string_view text, size_t at, std::string_view stops) {
  const char quote = byte_at(text, at);
  if (quote == '"' || quote == '\'') {
    return {at + 1, std::min(text.find(quote, at + 1), text.size())};
  }
  return {at, skip_while(text, at, [&](char c) { return !is_space(c) && !is_one_of(c, stops); })};
}

/// Moves `at` past it.
Tag::Attribute read_attribute(std::string_view text, size_t& at) {
  const auto is_in_name = [](char c) { return !is_space(c) && !is_one_of(c, "=<>"); };
  Tag::Attribute attribute{{at, skip_while(text, at, is_in_name)}};
  at = attribute.name.end;
  const size_t equals = skip_while(text, at, is_space);
  if (byte_at(text, equals) != '=') return attribute;
  const size_t start = skip_while(text, equals + 1, is_space);
  attribute.value = value_at(text, start, "<>");
  at = attribute.value.end;
  if (attribute.value.begin > start) {
    at = std::min(at + 1, text.size());
    attribute.quoted = {start, at};
  }
  return attribute;
}

void add_html_url(std::string_view text, Span url, Markup& markup) {
  markup.links.push_back(url_link(text, url, Link::Quoting::url));
}

/// `a.png 1x, b.png 2x`
void add_source_set(std::string_view text, Span value, Markup& markup) {
  const std::string_view list = text.substr(0, value.end);
  for (size_t at = value.begin; at < value.end;) {
    at = skip_while(list, at, [](char c) { return is_space(c) || c == ','; });
    size_t end = skip_while(list, at, [](char c) { return !is_space(c); });
    if (end > at && list[end - 1] == ',') --end;
    add_html_url(text, {at, end}, markup);
    at = list.find(',', end);
  }
}

/// `0; url=a.html`
void add_refresh(std::string_view text, Span value, Markup& markup) {
  text = text.substr(0, value.end);
  size_t key = skip_while(text, value.begin,
                          [](char c) { return is_digit(c) || is_space(c) || is_one_of(c, ".;,"); });
  if (key == value.begin || !equals_ignoring_ascii_case(text.substr(key, 3), "url")) return;
  add_html_url(text, read_attribute(text, key).value, markup);
}

}  // namespace

bool Tag::opens(std::string_view names) const { return !is_self_closing && is_among(name, names); }

Tag tag_at(std::string_view text, size_t offset) {
  size_t at =
      skip_while(text, offset + 1, [](char c) { return is_name_byte(c) || is_one_of(c, "-:"); });
  Tag tag{ascii_lowercase(Span{offset + 1, at}.of(text))};
  while ((at = skip_while(text, at, is_space)) < text.size() && !is_one_of(text[at], "<>")) {
    tag.attributes.push_back(read_attribute(text, at));
  }
  tag.is_self_closing = text[at - 1] == '/';
  tag.span = {offset, byte_at(text, at) == '>' ? at + 1 : at};
  return tag;
}

size_t find_end_tag(std::string_view text, size_t offset, std::string_view name) {
  for (; (offset = text.find("</", offset)) != text.npos; offset += 2) {
    if (equals_ignoring_ascii_case(text.substr(offset + 2, name.size()), name) &&
        !is_name_byte(byte_at(text, offset + 2 + name.size()))) {
      return offset;
    }
  }
  return text.size();
}

void add_tag_links(std::string_view text, const Tag& tag, Markup& markup) {
  if (tag.name == "base") return;
  for (const Tag::Attribute& attribute : tag.attributes) {
    const std::string name = ascii_lowercase(attribute.name.of(text));
    if (name == "style") {
      read_css_links(text, attribute.value, markup);
    } else if (name == "srcset") {
      add_source_set(text, attribute.value, markup);
    } else if (is_among(name, "href src poster data xlink:href") ||
               (name == "to" && tag.name == "link")) {
      add_html_url(text, trimmed(text, attribute.value), markup);
    } else if (name == "content" && tag.name == "meta") {
      add_refresh(text, attribute.value, markup);
    } else if (name == "id" || (name == "name" && tag.name == "a")) {
      markup.anchors.push_back({attribute.value, Anchor::Kind::id});
    }
  }
}

std::string_view html_tag_name(std::string_view text) {
  if (!text.starts_with('<')) return {};
  const size_t begin = byte_at(text, 1) == '/' ? 2 : 1;
  const size_t end = skip_while(text, begin, [](char c) { return is_alnum(c) || c == '-'; });
  const bool is_tag = end == text.size() || is_one_of(text[end], " \t>/");
  return is_tag ? Span{begin, end}.of(text) : std::string_view();
}

bool is_html_block_tag(std::string_view name) {
  constexpr std::string_view inline_tags =
      "a abbr b br cite code del em i img ins kbd mark q s samp small span strong sub sup tt u var";
  return !name.empty() && !is_among(ascii_lowercase(name), inline_tags);
}

const Language* language_of_tag(std::string_view tag) {
  for (const std::string_view lead : {"language-", "lang-", "lang=\""}) {
    const size_t at = tag.find(lead);
    if (at == tag.npos) continue;
    const size_t begin = at + lead.size();
    const size_t end = skip_while(tag, begin, [](char c) { return is_alnum(c) || c == '+'; });
    return language_named(Span{begin, end}.of(tag));
  }
  return nullptr;
}

void read_html_links(std::string_view text, Span span, Markup& markup) {
  text = text.substr(0, span.end);
  bool elements_close = true;
  for (size_t at = text.find('<', span.begin); at != text.npos; at = text.find('<', at)) {
    if (!is_alpha(byte_at(text, ++at))) continue;
    const Tag tag = tag_at(text, at - 1);
    add_tag_links(text, tag, markup);
    at = tag.span.end;
    if (!elements_close || !tag.opens("script style")) continue;
    const size_t end = find_end_tag(text, at, tag.name);
    elements_close = end < text.size();
    if (!elements_close) continue;
    if (tag.name == "style") read_css_links(text, {at, end}, markup);
    at = end;
  }
}

void read_css_links(std::string_view text, Span span, Markup& markup) {
  constexpr std::string_view opener = "url(";
  text = text.substr(0, span.end);
  for (size_t at = text.find(opener, span.begin); at != text.npos; at = text.find(opener, at)) {
    const Span url = value_at(text, skip_while(text, at + opener.size(), is_space), ")");
    add_html_url(text, url, markup);
    at = url.end;
  }
}

}  // namespace rewright::syntax
