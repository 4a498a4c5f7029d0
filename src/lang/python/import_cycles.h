#pragma once

#include <vector>

#include "lang/python/index/module_table.h"
#include "rewright/finder/move_map.h"

namespace rewright::lang::python {

/// A module that enters a package makes its importers run that package's `__init__.py` first. Such
/// a cycle is reported unless it is harmless whichever module is imported first.
void report_new_cycles(const finder::TreeView& tree, const index::ModuleTable& modules,
                       const finder::MoveMap& moves, std::vector<finder::PathFinding>& findings);

}  // namespace rewright::lang::python
