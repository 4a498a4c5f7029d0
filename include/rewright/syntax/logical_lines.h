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

/// In any language with a grammar: the lines that surely start a statement of the top level.
std::vector<size_t> top_level_starts(const Document& document);

/// How many lines break the rules of indentation: a block that is empty, an indent that fits no
/// block, an `else` without its `if`. tree-sitter's grammar lets all of these pass.
size_t count_block_errors(const Document& document);

}  // namespace rewright::syntax
