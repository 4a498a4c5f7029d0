#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

TreeWork plan_symbol_renames(const TreeView& tree, const std::vector<SymbolRename>& symbols);

}  // namespace rewright::lang::python
