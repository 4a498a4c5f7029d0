#pragma once

#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::syntax {

/// A line of Python with those that brackets, backslashes and strings join to it.
struct LogicalLine {
  size_t begin = 0;  ///< Where its indent starts.
  Span code;         ///< From its first token to its last.
};

/// Lines that have only blanks and comments are left out.
std::vector<LogicalLine> logical_lines(const Document& document);

/// In any language with a grammar: where the text can be cut between the statements of its top
/// level.
class TopLevel {
 public:
  explicit TopLevel(const Document& document);

  /// In order, from 0 to the text's size.
  const std::vector<size_t>& cuts() const { return cuts_; }
  /// The statements that hold `span` or border on it, and `more` on each side.
  Span around(Span span, size_t more = 0) const;

 private:
  std::vector<size_t> cuts_{0};
};

/// Whether it is code so large that its tokens should be made for a few statements at a time.
bool is_read_in_parts(const Document& document);

/// How many lines break the rules of indentation: a block that is empty, an indent that fits no
/// block, an `else` without its `if`. tree-sitter's grammar lets all of these pass.
size_t count_block_errors(const Document& document);

}  // namespace rewright::syntax
