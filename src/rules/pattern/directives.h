#pragma once

// What the C preprocessor does to the neighbours of some code.

#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// The token that a compiler sees before the one at `at`, or after it: past directives, and past
/// the other branches of an `#if`. Outside the list when there is none.
size_t code_before(const Tokens& tokens, size_t at);
size_t code_after(const Tokens& tokens, size_t at);

/// Whether the range lies in a `#define`, and has one of its parameters in no brackets.
bool has_bare_parameter(const Tokens& tokens, Range range);

}  // namespace rewright::rules::pattern
