#pragma once

#include <string_view>

#include "rewright/syntax/tree.h"

namespace rewright::syntax {

/// Has the operators of a tree without errors bind as the language says. The grammars of Python and
/// TypeScript get some wrong: they read `a ^ b & c` as `(a ^ b) & c`, and `a < b!` as `(a < b)!`.
void regroup(Tree& tree, std::string_view text, const Language& language);

}  // namespace rewright::syntax
