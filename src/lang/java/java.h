#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::java {

const ModuleSystem& module_system();

}  // namespace rewright::lang::java
