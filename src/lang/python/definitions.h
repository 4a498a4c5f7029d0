#pragma once

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// Chooses the new name of each variable that defines something renamed, or overrides it, and
/// reports the definitions that cannot follow. Throws Error when a new name would be captured.
void plan_definitions(const Migration& migration, const Snippet& snippet, NewNames& new_names);

}  // namespace rewright::lang::python
