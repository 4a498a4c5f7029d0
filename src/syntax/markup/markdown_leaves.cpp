#include "syntax/markup/markdown_leaves.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "syntax/markup/directives.h"
#include "syntax/markup/markdown_links.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

Span span_in(std::string_view text, std::string_view part) {
  const auto begin = static_cast<size_t>(part.data() - text.data());
  return {begin, begin + part.size()};
}

Span span_of_lines(DocLines lines) { return {lines.front().first, lines.back().span.end}; }

void read_markdown_inlines(const MarkdownContext& context, DocLines lines) {
  read_inlines(context.text, lines, DocStyle::markdown, context.markup);
}

/// Returns how many lines the definition at their start takes, if there is one.
size_t read_definition(const MarkdownContext& context, DocLines lines) {
  const std::string_view text = context.text.substr(0, lines.back().span.end);
  const std::optional<Definition> definition = definition_at(text, lines.front().first);
  if (!definition) return 0;
  context.markup.anchors.push_back({definition->label, Anchor::Kind::definition});
  add_destination_words(text, definition->destination, context.markup);
  add_destination_link(text, definition->destination, context.markup);
  size_t count = 1;
  while (lines[count - 1].span.end < definition->destination.end) ++count;
  return count;
}

/// MDX's `import` or `export`, which other Markdown shows only by `from "..."`.
bool is_module_code(std::string_view paragraph, bool is_mdx) {
  if (is_mdx) return true;
  const size_t from = paragraph.find(" from ");
  return paragraph.starts_with("import ") && from != paragraph.npos &&
         is_one_of(byte_at(paragraph, from + 6), "'\"");
}

void add_heading(const MarkdownContext& context, DocLines whole_lines, Span block) {
  std::vector<DocLine> lines(whole_lines.begin(), whole_lines.end());
  Span last = lines.back().word_span(context.text);
  Heading heading{.id = take_heading_id(context.text, last)};
  lines.back() = doc_line(context.text, last);
  heading.text = {lines.front().first, last.end};
  heading.block = block;
  heading.level =
      skip_while(context.text, block.begin, [](char c) { return c == '#'; }) - block.begin;
  if (is_one_of('\n', block.of(context.text)))
    heading.level = context.text[block.end - 1] == '=' ? 1 : 2;
  heading.plain =
      read_heading_inlines(context.text, lines, DocStyle::markdown, context.markup, &heading.code);
  context.markup.names.push_back(heading.id);
  context.markup.fixed_blocks.push_back(block);
  context.markup.headings.push_back(std::move(heading));
}

}  // namespace

void read_paragraph(const MarkdownContext& context, DocLines lines) {
  const Span whole = span_of_lines(lines);
  const std::string_view words = whole.of(context.text);
  if (words.starts_with("import ") || words.starts_with("export ")) {
    context.markup.fixed_blocks.push_back(whole);
    if (is_module_code(words, context.is_mdx)) context.markup.names.push_back(whole);
  }
  while (!lines.empty()) {
    const size_t count = read_definition(context, lines);
    if (count == 0) break;
    context.markup.fixed_blocks.push_back(whole);
    read_markdown_inlines(context, lines.first(count));
    lines = lines.subspan(count);
  }
  read_markdown_inlines(context, lines);
}

void read_setext_heading(const MarkdownContext& context, DocLines lines, Span underline) {
  const Span block{lines.front().first, underline.end};
  while (!lines.empty()) {
    const size_t count = read_definition(context, lines);
    if (count == 0) return add_heading(context, lines, block);
    lines = lines.subspan(count);
  }
}

void read_raw_html(const MarkdownContext& context, DocLines lines) {
  context.markup.fixed_blocks.push_back(span_of_lines(lines));
  if (!lines.front().words(context.text).starts_with("<!--")) {
    return read_html_links(context.text, span_of_lines(lines), context.markup);
  }
  // What is commented out is kept in order, for the day that it comes back.
  Markup inside;
  read_paragraph({context.text, inside}, lines);
  for (size_t line = 1; line < lines.size(); ++line)
    read_definition({context.text, inside}, lines.subspan(line));
  context.markup.links.insert(context.markup.links.end(), inside.links.begin(), inside.links.end());
  const size_t end = context.text.find("-->", lines.back().first);
  for (Sample& sample : inside.samples) {
    if (sample.span.begin > end) context.markup.samples.push_back(std::move(sample));
  }
}

void read_fenced_block(const MarkdownContext& context, const DocLine& opener, const Fence& fence,
                       DocLines body, size_t end) {
  const std::string_view text = context.text;
  Markup& markup = context.markup;
  const std::string_view name = fence.directive();
  const DirectiveKind::Body kind =
      fence.info == "eval_rst" ? DirectiveKind::Body::rst : directive_kind(name).body;
  if (kind == DirectiveKind::Body::rst) return read_rst_blocks(text, body, DocStyle::rst, markup);

  if (!name.empty()) {
    const Span argument{span_in(text, name).end + 1, span_in(text, fence.info).end};
    const DocLines content = read_directive(text, span_in(text, name), argument, body, markup);
    // Any name may head a block of code in backticks, as R Markdown's `{r}` does.
    const bool is_loose = fence.mark == ':' && (kind == DirectiveKind::Body::unknown ||
                                                kind == DirectiveKind::Body::data);
    if (kind == DirectiveKind::Body::prose || is_loose) {
      const DocLine title = doc_line(text, argument);
      const DocLines options = body.first(body.size() - content.size());
      markup.fixed_blocks.push_back(
          {opener.first, (options.empty() ? opener : options.back()).span.end});
      read_markdown_inlines(context, {&title, 1});
      read_markdown_inlines(context, options);
      return read_markdown_lines({text, markup, context.is_mdx, context.depth + 1}, content,
                                 opener);
    }
    if (kind == DirectiveKind::Body::raw && !content.empty())
      read_html_links(text, span_of_lines(content), markup);
    if (kind == DirectiveKind::Body::code) body = content;
  }
  markup.samples.push_back(
      block_sample(text, {opener.first, end}, body, language_of_fence(fence.info)));
}

bool is_one_line_block(std::string_view words) {
  return atx_heading_text(words) || is_thematic_break(words) || opens_admonition(words) ||
         words.starts_with(":::") || !myst_label(words).empty();
}

void read_one_line_block(const MarkdownContext& context, const DocLine& line) {
  const std::string_view words = line.words(context.text);
  const Span span = line.word_span(context.text);
  if (const std::optional<std::string_view> title = atx_heading_text(words)) {
    const DocLine title_line = doc_line(context.text, span_in(context.text, *title));
    return add_heading(context, {&title_line, 1}, span);
  }
  context.markup.fixed_blocks.push_back(span);
  if (const std::string_view label = myst_label(words); !label.empty()) {
    context.markup.anchors.push_back({span_in(context.text, label), Anchor::Kind::label});
    context.markup.names.push_back(span);
  } else {
    read_markdown_inlines(context, {&line, 1});
  }
}

void add_terms(const MarkdownContext& context, DocLines lines) {
  for (const DocLine& line : lines) {
    Markup unused;
    context.markup.terms.push_back(
        {line.word_span(context.text),
         read_heading_inlines(context.text, {&line, 1}, DocStyle::markdown, unused)});
  }
}

void add_footnote(const MarkdownContext& context, Span marker) {
  context.markup.anchors.push_back({{marker.begin + 1, marker.end - 2}, Anchor::Kind::definition});
}

}  // namespace rewright::syntax
