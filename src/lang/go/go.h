#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::go {

const ModuleSystem& module_system();

}  // namespace rewright::lang::go
