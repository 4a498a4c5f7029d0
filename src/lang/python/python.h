#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

const ModuleSystem& module_system();

}  // namespace rewright::lang::python
