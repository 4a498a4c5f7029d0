// The languages that are prose but for their samples.

#include <algorithm>

#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "syntax/hooks.h"
#include "syntax/html.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax::hooks {
namespace {

void read_front_matter(Lexer& lexer) {
  const std::optional<FrontMatter> front = front_matter_of(lexer.text);
  if (!front) return;
  const Language* language = language_named(front->is_toml ? "toml" : "yaml");
  lexer.out.embedded.emplace_back(lexer.text, front->data, language);
  lexer.out.markup.fixed_blocks.push_back({0, front->end});
  lexer.embed(front->data, *language);
  lexer.position = front->end;
}

/// Whether a tag with attributes, a script or a style opens at `offset`. A bare `<name>` is as
/// often a placeholder in a sentence as it is HTML.
bool opens_html_code(std::string_view text, size_t offset) {
  const size_t name_end = skip_while(text, offset + 1, is_alnum);
  const std::string_view name = Span{offset + 1, name_end}.of(text);
  if (name == "script" || name == "style") return offset == 0 || text[offset - 1] == '\n';
  const size_t attribute = skip_while(text, name_end, is_space);
  const size_t equals = skip_while(text, attribute, [](char c) { return is_alpha(c) || c == '-'; });
  return !name.empty() && attribute > name_end && equals > attribute &&
         byte_at(text, equals) == '=';
}

/// Reads the HTML between samples, from the position up to `end`. Prose runs from `prose`.
void read_inline_html(Lexer& lexer, size_t end, size_t& prose) {
  const std::string_view whole = lexer.text;
  const std::string_view text = whole.substr(0, end);
  while (lexer.position < end) {
    const size_t offset = std::min(text.find('<', lexer.position), end);
    lexer.position = offset;
    if (offset == end) break;
    if (lexer.sees("<!--", offset)) {
      lexer.read_comment({"<!--", "-->", Region::Kind::block_comment});
    } else if (opens_html_code(text, offset)) {
      lexer.text = text;
      read_embedded_code(lexer, read_tag(lexer));
      lexer.text = whole;
    } else {
      ++lexer.position;
      continue;
    }
    lexer.add_prose({prose, offset});
    prose = lexer.position;
  }
}

/// A comment's own samples are found later, with those of every other comment.
void drop_samples_in_regions(Lexed& lexed) {
  std::erase_if(lexed.markup.samples, [&](const Sample& sample) {
    return find_overlapping(lexed.regions, sample.span, &Region::span) != nullptr;
  });
}

}  // namespace

void read_markdown(Lexer& lexer) {
  read_front_matter(lexer);
  read_markdown_blocks(lexer.text, {lexer.position, lexer.text.size()},
                       has_feature(&lexer.language(), feature::mdx), lexer.out.markup);
  size_t prose = lexer.position;
  std::erase_if(lexer.out.markup.samples, [&](const Sample& sample) {
    read_inline_html(lexer, sample.span.begin, prose);
    if (lexer.position > sample.span.begin) return true;  // It lies in a comment.
    lexer.position = sample.span.end;
    return false;
  });
  read_inline_html(lexer, lexer.text.size(), prose);
  lexer.add_prose({prose, lexer.text.size()});
}

void read_rst(Lexer& lexer) {
  const Span all{0, lexer.text.size()};
  read_rst_blocks(lexer.text, lines_of(lexer.text, all), DocStyle::rst, lexer.out.markup);
  for (const Span comment : lexer.out.markup.comments) {
    lexer.add_prose({lexer.position, comment.begin});
    lexer.add(Region::Kind::block_comment, comment, {comment.begin + 2, comment.end});
  }
  lexer.add_prose({lexer.position, all.end});
  drop_samples_in_regions(lexer.out);
}

void read_plain_text(Lexer& lexer) {
  const Span all{0, lexer.text.size()};
  lexer.add_prose(all);
  read_rst_blocks(lexer.text, lines_of(lexer.text, all), DocStyle::mixed, lexer.out.markup);
}

}  // namespace rewright::syntax::hooks
