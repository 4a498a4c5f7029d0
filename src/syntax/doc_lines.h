#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::syntax {

/// A line of docs, without its comment markers.
struct DocLine {
  Span span;
  size_t first = 0;   ///< The offset of its first byte that is not blank.
  size_t indent = 0;  ///< In columns.

  bool is_blank() const { return first == span.end; }
  /// Without the white space around it.
  std::string_view words(std::string_view text) const;
};

using DocLines = std::span<const DocLine>;

DocLine doc_line(std::string_view text, Span span);
std::vector<DocLine> lines_of(std::string_view text, Span span);
/// The lines of a docstring, a block comment or a run of line comments.
std::vector<DocLine> lines_of(std::string_view text, std::span<const Region> regions);

/// A sample of whole lines. In a transcript of a session, only what follows a prompt is code.
Sample block_sample(std::string_view text, Span span, DocLines lines, const Language* language);
bool starts_with_doctest_prompt(std::string_view words);

}  // namespace rewright::syntax
