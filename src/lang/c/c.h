#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::c {

const ModuleSystem& module_system();

}  // namespace rewright::lang::c
