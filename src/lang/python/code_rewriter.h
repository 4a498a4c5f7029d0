#pragma once

#include <vector>

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// Carries the renames out in one piece of code: its definitions, its imports and its uses.
/// `samples` are all those of its document.
void rewrite_code(const Migration& migration, const Snippet& snippet,
                  const std::vector<Snippet>& samples, NewNames& new_names);

}  // namespace rewright::lang::python
