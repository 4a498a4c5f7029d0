#pragma once

#include "rewright/syntax/tokens.h"

// The passes over a list of tokens, in their order. `language` may be null.
namespace rewright::syntax {

/// Pairs brackets, and marks where statements start.
void pair_tokens(Tokens& tokens, const Language* language);
/// Finds the lists of names that have commas but no brackets: `lambda a, b:`, `for a, b in` and
/// `|a, b|`.
void pair_bindings(Tokens& tokens, const Language* language);
void mark_operands(Tokens& tokens, const Language* language);

}  // namespace rewright::syntax
