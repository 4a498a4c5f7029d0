#pragma once

#include <string_view>
#include <vector>

#include "syntax/doc_lines.h"
#include "syntax/grammar.h"

// Finding the samples in docs. Each function appends to `samples`, in order.
namespace rewright::syntax {

/// Every kind of sample that `markup` knows, but for Markdown's indented blocks.
void find_samples(std::string_view text, DocLines lines, DocStyle style,
                  std::vector<Sample>& samples);
/// Backtick spans, `{@code x}` and `<code>x</code>` in one paragraph.
void find_inline_samples(std::string_view text, DocLines paragraph, DocStyle style,
                         std::vector<Sample>& samples);
/// The samples of a whole Markdown text, which is `span`.
void find_markdown_samples(std::string_view text, Span span, std::vector<Sample>& samples);
/// The samples in the comments and docstrings among `regions`.
void find_comment_samples(std::string_view text, const std::vector<Region>& regions, DocStyle style,
                          std::vector<Sample>& samples);

/// The language that a fence's info string names: `python`, `{.c}`, `{code-block} sh`,
/// `rust,ignore`.
const Language* language_of_fence(std::string_view info);

}  // namespace rewright::syntax
