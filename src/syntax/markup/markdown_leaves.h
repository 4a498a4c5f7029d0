#pragma once

// What each of Markdown's leaf blocks adds to the markup, once its lines are known.

#include <string_view>

#include "syntax/markup/doc_lines.h"
#include "syntax/markup/markdown_lines.h"

namespace rewright::syntax {

struct MarkdownContext {
  std::string_view text;
  Markup& markup;
  bool is_mdx = false;
  size_t depth = 0;  ///< How many directives lie around.
};

/// Reads lines as blocks, such as the body of the directive that `opener` starts.
void read_markdown_lines(const MarkdownContext& context, DocLines lines, const DocLine& opener);

/// With the definitions at its start, and any HTML in it.
void read_paragraph(const MarkdownContext& context, DocLines lines);
void read_setext_heading(const MarkdownContext& context, DocLines lines, Span underline);
/// A comment, a script or a style.
void read_raw_html(const MarkdownContext& context, DocLines lines);
/// Code, or a MyST directive. It ends at `end`, with its closing fence.
void read_fenced_block(const MarkdownContext& context, const DocLine& opener, const Fence& fence,
                       DocLines body, size_t end);

/// A heading, a rule, a label, the head of an admonition, or a `:::` that opens no directive.
bool is_one_line_block(std::string_view words);
void read_one_line_block(const MarkdownContext& context, const DocLine& line);

/// `marker` is its `[^1]:`.
void add_footnote(const MarkdownContext& context, Span marker);
/// For the lines that a definition of a definition list follows.
void add_terms(const MarkdownContext& context, DocLines lines);

}  // namespace rewright::syntax
