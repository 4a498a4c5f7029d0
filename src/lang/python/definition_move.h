#pragma once

#include "lang/python/index/module_table.h"
#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

/// Adds what takes a top-level definition to the end of its new module. It must follow the finder
/// that renames the uses. Throws Error for what cannot move safely.
void move_definition(const SymbolRename& symbol, const TreeView& tree,
                     const index::ModuleTable& modules, TreeWork& work);

}  // namespace rewright::lang::python
