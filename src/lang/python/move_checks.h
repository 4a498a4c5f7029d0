#pragma once

#include <vector>

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// Reports the stubs that stay behind, and new names that may be taken. Throws Error for one that
/// is.
void check_moved_modules(const Migration& migration, std::vector<PathFinding>& findings);

}  // namespace rewright::lang::python
