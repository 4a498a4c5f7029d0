#pragma once

#include "rewright/rules/finders.h"

namespace rewright::rules {

/// Adds what keeps Python's imports working across the moves of `work`. Throws Error when a module
/// would get a name that is taken.
void follow_python_moves(const TreeView& tree, TreeWork& work);

}  // namespace rewright::rules
