#pragma once

// One reader for each kind of markup. Each appends to `markup`: samples in order, the rest in any
// order until finish() sorts it.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rewright/syntax/document.h"
#include "syntax/grammar.h"
#include "syntax/markup/doc_lines.h"

namespace rewright::syntax {

/// CommonMark with the extensions of GFM, MyST and MkDocs. `is_mdx` adds JSX and takes away
/// indented code.
void read_markdown_blocks(std::string_view text, Span span, bool is_mdx, Markup& markup);

/// reStructuredText. In the styles of comments and plain text, also what those borrow from
/// Markdown, Javadoc and Doxygen.
void read_rst_blocks(std::string_view text, DocLines lines, DocStyle style, Markup& markup);

/// The code spans, links and roles of one paragraph.
void read_inlines(std::string_view text, DocLines paragraph, DocStyle style, Markup& markup);
/// Only the links and anchors, for text that is shown as code and still holds some.
void read_inline_links(std::string_view text, DocLines lines, DocStyle style, Markup& markup);
/// Like read_inlines(), for a heading. Returns its text as a reader sees it.
std::string read_heading_inlines(std::string_view text, DocLines lines, DocStyle style,
                                 Markup& markup, std::vector<Span>* code = nullptr);

/// The links and ids of a page, or of a stretch of one.
void read_html_links(std::string_view text, Span span, Markup& markup);
void read_css_links(std::string_view text, Span span, Markup& markup);

/// Adds only the samples of the comments and docstrings among `regions`.
void find_comment_samples(std::string_view text, const std::vector<Region>& regions, DocStyle style,
                          std::vector<Sample>& samples);
/// The comment, run of line comments, docstring or string that `region` is part of.
std::span<const Region> run_around(std::string_view text, const std::vector<Region>& regions,
                                   const Region& region);

/// Throws TooDense for a page whose lines, links, code spans and cells would be too many.
void require_room_for_markup(std::string_view text);

/// Sorts the lists.
void finish(Markup& markup);

}  // namespace rewright::syntax
