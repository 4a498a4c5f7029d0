#pragma once

#include "rules/python/migration.h"

namespace rewright::rules::python {

/// Chooses the new name of each variable that defines something renamed, or overrides it, and
/// reports the definitions that cannot follow. Throws Error when a new name would be captured.
void plan_definitions(const Migration& migration, const Code& code, NewNames& new_names);

}  // namespace rewright::rules::python
