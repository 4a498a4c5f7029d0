#pragma once

// The body of an `if` or a loop that has no braces. Tokens tell it, since to a grammar a macro such
// as Linux's `list_for_each(a, b)` is no loop.

#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// Whether the token starts such a body.
bool starts_bare_body(const syntax::Document& code, size_t at);

/// Whether a decorator, an annotation or an attribute belongs to what starts at the token.
bool follows_attribute(const syntax::Document& code, size_t at);

/// Whether `match` starts such a body, and with `draft` in its place the body would end elsewhere.
bool breaks_bare_body(const syntax::Document& code, Range match, const Tokens& draft);

/// In Python, the first token after any `async` of the logical line that holds the token `at`.
size_t block_keyword(const Tokens& tokens, size_t at);

}  // namespace rewright::rules::pattern
