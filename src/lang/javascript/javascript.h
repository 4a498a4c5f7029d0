#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::javascript {

/// JavaScript and TypeScript, whose files import each other.
const ModuleSystem& module_system();

}  // namespace rewright::lang::javascript
