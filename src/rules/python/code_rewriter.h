#pragma once

#include <vector>

#include "rules/python/migration.h"

namespace rewright::rules::python {

/// Carries the renames out in one piece of code: its definitions, its imports and its uses.
/// `samples` are all those of its document.
void rewrite_code(const Migration& migration, const Code& code, const std::vector<Code>& samples,
                  NewNames& new_names);

}  // namespace rewright::rules::python
