#pragma once

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// Adds what takes the definition of the migration's one name to the end of its new module.
/// `renamer` renames its uses. Throws Error for what cannot move safely.
void move_definition(const Migration& migration, const Finder& renamer, TreeWork& work);

}  // namespace rewright::lang::python
