#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

/// Adds what keeps Python's imports working across the moves of `work`. Throws Error when a module
/// would get a name that is taken.
void follow_module_moves(const TreeView& tree, TreeWork& work);

}  // namespace rewright::lang::python
