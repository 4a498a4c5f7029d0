#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::build_files {

/// CMake, Make, Automake, Meson and Bazel, whose files name sources and import nothing.
const ModuleSystem& module_system();

}  // namespace rewright::lang::build_files
