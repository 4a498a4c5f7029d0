#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

TreeWork plan_parameter_rename(const TreeView& tree, const ParameterRename& rename);

}  // namespace rewright::lang::python
