#include "syntax/markup/rst_links.h"

#include "rewright/text/ascii.h"
#include "syntax/markup/directives.h"

namespace rewright::syntax {
namespace {

bool is_role_byte(char c) { return is_alnum(c) || is_one_of(c, "-_:+"); }

/// Inline markup starts after white space or punctuation.
bool may_start_inline(std::string_view text, size_t offset) {
  return !is_alnum(byte_at(text, offset - 1)) && byte_at(text, offset - 1) != '\\';
}

void add_reference(Span name, Link::Kind kind, Markup& markup) {
  markup.links.push_back({{name.begin, name.begin}, kind, Link::Quoting::verbatim, name});
}

}  // namespace

Span rst_role_of(std::string_view text, Span span) {
  if (byte_at(text, span.begin - 1) == ':') {
    const size_t start = skip_back_while(text, span.begin - 1, is_role_byte);
    const size_t colon = text.find(':', start);
    return colon + 1 < span.begin ? Span{colon + 1, span.begin - 1} : Span{};
  }
  if (byte_at(text, span.end) != ':') return {};
  const size_t end = skip_while(text, span.end + 1, is_role_byte);
  const size_t colon = text.rfind(':', end - 1);
  return colon > span.end ? Span{span.end + 1, colon} : Span{};
}

void read_interpreted_text(std::string_view text, const CodeSpan& found, Markup& markup) {
  const Span content = found.code;
  if (is_space(text[content.begin]) || !may_start_inline(text, found.span.begin)) return;
  if (const Span role = rst_role_of(text, found.span); !role.empty()) {
    return add_role(text, role, content, markup);
  }
  if (byte_at(text, found.span.begin - 1) == '_' && may_start_inline(text, found.span.begin - 1)) {
    markup.names.push_back(content);
    return markup.anchors.push_back({content, Anchor::Kind::label});
  }
  if (byte_at(text, found.span.end) != '_' || is_one_of(text[content.end - 1], " \n(")) return;

  const bool is_anonymous = byte_at(text, found.span.end + 1) == '_';
  const Span target = titled_target(text, content);
  if (target != content) {
    add_rst_destination(text, target, markup);
    const Span title = trimmed(text, {content.begin, text.rfind('<', target.begin)});
    if (!is_anonymous) markup.anchors.push_back({title, Anchor::Kind::definition});
    return;
  }
  markup.names.push_back(content);
  if (!is_anonymous) return add_reference(content, Link::Kind::reference, markup);
  markup.anonymous_references.push_back({found.span.end, found.span.end + 1});
}

void add_rst_destination(std::string_view text, Span destination, Markup& markup) {
  const std::string_view written = destination.of(text);
  if (!written.ends_with('_') || written.ends_with("\\_") || written.find("://") != written.npos) {
    markup.addresses.push_back(destination);
    return markup.links.push_back(url_link(text, destination, Link::Quoting::url));
  }
  Span name{destination.begin, destination.end - 1};
  if (name.size() > 2 && text[name.begin] == '`') name = {name.begin + 1, name.end - 1};
  markup.names.push_back(name);
  add_reference(name, Link::Kind::reference, markup);
}

void read_simple_reference(std::string_view text, size_t offset, Markup& markup) {
  constexpr size_t longest_name = 200;
  const bool is_anonymous = byte_at(text, offset + 1) == '_';
  if (is_name_byte(byte_at(text, offset + (is_anonymous ? 2 : 1)))) return;
  if (text.substr(0, offset).ends_with("[#]") || text.substr(0, offset).ends_with("[*]"))
    return markup.anonymous_references.push_back({offset - 2, offset - 1});
  const size_t end = byte_at(text, offset - 1) == ']' ? offset - 1 : offset;
  const auto is_in_word = [&](size_t at) {
    return is_name_byte(byte_at(text, at)) && text[at] != '_';
  };
  // Single marks may join the words of a name.
  size_t begin = end;
  while (end - begin < longest_name &&
         (is_in_word(begin - 1) || (begin < end && is_in_word(begin) && is_in_word(begin - 2) &&
                                    is_one_of(text[begin - 1], "-_.+")))) {
    --begin;
  }
  if (begin == end) return;
  if (!is_anonymous) return add_reference({begin, end}, Link::Kind::reference, markup);
  // `__init__` is no reference.
  if (byte_at(text, begin - 1) != '_') markup.anonymous_references.push_back({offset, offset + 1});
}

size_t read_substitution(std::string_view text, size_t offset, Markup& markup) {
  constexpr size_t longest_name = 300;
  if (is_space(byte_at(text, offset + 1)) || !may_start_inline(text, offset)) return offset + 1;
  const size_t close = text.substr(0, offset + longest_name).find_first_of("|\n`", offset + 1);
  if (byte_at(text, close) != '|' || close == offset + 1 || is_space(text[close - 1])) {
    return offset + 1;
  }
  markup.names.push_back({offset + 1, close});
  add_reference({offset + 1, close}, Link::Kind::substitution, markup);
  return close + 1;
}

}  // namespace rewright::syntax
