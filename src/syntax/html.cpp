#include "syntax/html.h"

#include <algorithm>

#include "syntax/hooks.h"

namespace rewright::syntax {
namespace {

constexpr Construct html_comment{"<!--", "-->", Region::Kind::block_comment};

size_t find_end_tag(std::string_view text, size_t offset, std::string_view name) {
  for (; (offset = text.find("</", offset)) != text.npos; offset += 2) {
    if (equals_ignoring_ascii_case(text.substr(offset + 2, name.size()), name) &&
        !is_name_byte(byte_at(text, offset + 2 + name.size()))) {
      return offset;
    }
  }
  return text.size();
}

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
  lexer.out.samples.push_back(std::move(sample));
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
  const std::string_view text = lexer.text;
  const size_t begin = lexer.position;
  const size_t name_end =
      skip_while(text, begin + 1, [](char c) { return is_name_byte(c) || c == '-'; });
  bool after_equals = false;
  for (lexer.position = name_end; lexer.position < text.size();) {
    const char c = lexer.peek();
    if (c == '<' || c == '>') break;
    if ((c == '"' || c == '\'') && after_equals) {
      lexer.read_string({lexer.position, lexer.position + 1},
                        {.close = c == '"' ? "\"" : "'", .traits = trait::multiline});
    } else {
      ++lexer.position;
    }
    if (!is_space(c)) after_equals = c == '=';
  }
  const bool is_empty_element = lexer.previous() == '/';
  if (lexer.peek() == '>') ++lexer.position;
  return {is_empty_element ? "" : ascii_lowercase(Span{begin + 1, name_end}.of(text)),
          {begin, lexer.position}};
}

void read_embedded_code(Lexer& lexer, const Tag& tag) {
  if (tag.name != "script" && tag.name != "style") return;
  const std::string_view attributes = tag.span.of(lexer.text);
  const auto says = [&](std::string_view word) { return attributes.find(word) != attributes.npos; };
  std::string_view name = says("lang=\"ts\"") ? "typescript" : "javascript";
  if (tag.name == "style") name = says("lang=") ? "scss" : "css";
  const Span content{lexer.position, find_end_tag(lexer.text, lexer.position, tag.name)};
  if (says("template") || says("text/html")) return;
  lexer.embed(content, *language_named(name));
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

void hooks::read_html(Lexer& lexer) {
  while (lexer.position < lexer.text.size()) {
    const size_t markup = next_markup(lexer.text, lexer.position);
    lexer.add_prose({lexer.position, markup});
    lexer.position = markup;
    if (markup == lexer.text.size()) break;
    const Tag tag = read_markup(lexer);
    if (is_among(tag.name, "pre code tt kbd samp")) read_sample_element(lexer, tag);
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
    if (is_among(tag.name, "programlisting screen literal code")) read_sample_element(lexer, tag);
  }
}

}  // namespace rewright::syntax
