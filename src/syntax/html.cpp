#include "syntax/html.h"

#include <algorithm>

#include "syntax/hooks.h"

namespace rewright::syntax {
namespace {

constexpr Construct html_comment{"<!--", "-->", Region::Kind::block_comment};

size_t next_markup(std::string_view text, size_t offset) {
  for (; (offset = text.find('<', offset)) != text.npos; ++offset) {
    const char next = byte_at(text, offset + 1);
    if (is_alpha(next) || is_one_of(next, "/!?_")) return offset;
  }
  return text.size();
}

/// Reads the rest of a `<pre>` or `<code>` element as a sample.
void read_sample_element(Lexer& lexer, const Tag& tag) {
  const std::string_view text = lexer.text;
  Span code{tag.span.end, find_end_tag(text, tag.span.end, tag.name)};
  const Span content = code;
  if (lexer.sees("<code", code.begin) && code.of(text).ends_with("</code>")) {
    code.begin = text.find('>', code.begin) + 1;
    code.end = std::max(code.begin, code.end - std::string_view("</code>").size());
  }
  lexer.position = content.end;
  if (code.empty()) return;
  Sample sample{.span = code,
                .language = language_of_tag(Span{tag.span.begin, code.begin}.of(text)),
                .kind = tag.name == "pre" ? Sample::Kind::block : Sample::Kind::inline_span};
  for (size_t line = code.begin; line <= code.end;) {
    const size_t end = std::min(text.substr(0, code.end).find('\n', line), code.end);
    sample.lines.push_back({line, end});
    line = end + 1;
  }
  lexer.add_prose(code);
  lexer.out.markup.samples.push_back(std::move(sample));
}

/// Reads a comment, a CDATA section or a tag.
Tag read_markup(Lexer& lexer) {
  constexpr Construct cdata{"<![CDATA[", "]]>", Region::Kind::string, trait::multiline};
  if (lexer.sees(html_comment.open, lexer.position)) {
    lexer.read_comment(html_comment);
  } else if (lexer.sees(cdata.open, lexer.position)) {
    lexer.read_string({lexer.position, lexer.position + cdata.open.size()}, cdata);
  } else {
    return read_tag(lexer);
  }
  return {};
}

}  // namespace

Tag read_tag(Lexer& lexer) {
  Tag tag = tag_at(lexer.text, lexer.position);
  for (const Tag::Attribute& attribute : tag.attributes) {
    lexer.add(Region::Kind::string, attribute.quoted, attribute.value);
  }
  lexer.position = tag.span.end;
  return tag;
}

void read_embedded_code(Lexer& lexer, const Tag& tag) {
  if (!tag.opens("script style")) return;
  const std::string_view attributes = tag.span.of(lexer.text);
  const auto says = [&](std::string_view word) { return attributes.find(word) != attributes.npos; };
  std::string_view name = says("lang=\"ts\"") || says("lang='ts'") ? "typescript" : "javascript";
  if (says("lang=\"tsx\"")) name = "tsx";
  if (says("json") && !says("src=")) name = "json";
  if (tag.name == "style") name = says("lang=") ? "scss" : "css";
  const Span content{lexer.position, find_end_tag(lexer.text, lexer.position, tag.name)};
  if (says("template") || says("text/html")) return;
  lexer.out.embedded.emplace_back(lexer.text, content, language_named(name));
  lexer.embed(content, *language_named(name));
}

void hooks::read_html(Lexer& lexer) {
  while (lexer.position < lexer.text.size()) {
    const size_t markup = next_markup(lexer.text, lexer.position);
    lexer.add_prose({lexer.position, markup});
    lexer.position = markup;
    if (markup == lexer.text.size()) break;
    const Tag tag = read_markup(lexer);
    if (tag.opens("pre code tt kbd samp")) read_sample_element(lexer, tag);
    read_embedded_code(lexer, tag);
  }
}

void hooks::read_xml(Lexer& lexer) {
  while (lexer.position < lexer.text.size()) {
    const Span content{lexer.position, next_markup(lexer.text, lexer.position)};
    // An element that holds one word holds a value, such as a name or a version.
    const std::string_view words = trim(content.of(lexer.text));
    if (std::any_of(words.begin(), words.end(), is_space)) {
      lexer.add_prose(content);
    } else if (!words.empty()) {
      lexer.add(Region::Kind::string, content, content);
    }
    lexer.position = content.end;
    if (content.end == lexer.text.size()) break;
    const Tag tag = read_markup(lexer);
    if (tag.opens("programlisting screen literal code")) read_sample_element(lexer, tag);
  }
}

}  // namespace rewright::syntax
