#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::rust {

const ModuleSystem& module_system();

}  // namespace rewright::lang::rust
