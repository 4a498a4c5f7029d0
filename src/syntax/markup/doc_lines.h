#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"

namespace rewright::syntax {

/// A line of docs, without its comment markers.
struct DocLine {
  Span span;
  size_t first = 0;   ///< The offset of its first byte that is not blank.
  size_t indent = 0;  ///< In columns.

  bool is_blank() const { return first == span.end; }
  /// Without the white space around it.
  Span word_span(std::string_view text) const {
    const bool is_trim = is_blank() || (!is_space(text[first]) && !is_space(text[span.end - 1]));
    return is_trim ? Span{first, span.end} : trimmed(text, {first, span.end});
  }
  std::string_view words(std::string_view text) const { return word_span(text).of(text); }
};

using DocLines = std::span<const DocLine>;

DocLine doc_line(std::string_view text, Span span);
std::vector<DocLine> lines_of(std::string_view text, Span span);
/// The lines of a docstring, a block comment or a run of line comments.
std::vector<DocLine> lines_of(std::string_view text, std::span<const Region> regions);

/// The end of the lines from `first` on that have at least `indent` columns, less blank last ones.
size_t end_of_indented(DocLines lines, size_t first, size_t indent);
size_t skip_blank_lines(DocLines lines, size_t line);

/// A sample of whole lines. In a transcript of a session, only what follows a prompt is code.
Sample block_sample(std::string_view text, Span span, DocLines lines, const Language* language);
bool opens_doctest(std::string_view words);
bool continues_doctest(std::string_view text, const DocLine& first, const DocLine& line);

/// The language that a fence's info string names: `python`, `{.c}`, `{code-block} sh`,
/// `rust,ignore`.
const Language* language_of_fence(std::string_view info);

}  // namespace rewright::syntax
