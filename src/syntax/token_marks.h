#pragma once

#include "rewright/syntax/tokens.h"

// The passes over a list of tokens, in their order. `language` may be null.
namespace rewright::syntax {

/// Pairs brackets and lists of bound names, and marks where statements start.
void pair_tokens(Tokens& tokens, const Language* language);
void mark_operands(Tokens& tokens, const Language* language);

}  // namespace rewright::syntax
