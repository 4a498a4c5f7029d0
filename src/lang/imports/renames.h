#pragma once

#include <vector>

#include "rewright/lang/module_system.h"

namespace rewright::lang {

/// For a language that makes the pairs of a `symbol` rule one after the other. Throws Error when
/// one's result would be another's start, or two would get the same name.
void require_independent(const std::vector<SymbolRename>& renames);

}  // namespace rewright::lang
