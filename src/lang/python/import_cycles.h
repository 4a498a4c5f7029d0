#pragma once

#include <vector>

#include "lang/python/index/module_table.h"
#include "rewright/finder/move_map.h"

namespace rewright::lang::python {

/// A module that enters or leaves a package changes when that `__init__.py` runs. This reports a
/// cycle in which, with some module imported first, an import then comes too early.
void report_new_cycles(const finder::TreeView& tree, const index::ModuleTable& modules,
                       const finder::MoveMap& moves, std::vector<finder::PathFinding>& findings);

}  // namespace rewright::lang::python
