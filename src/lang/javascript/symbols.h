#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::javascript {

/// A name is written `src/cart.ts#total` or `lodash#pick`.
std::optional<BadName> check_export_name(std::string_view name);
TreeWork plan_export_renames(const TreeView& tree, const std::vector<SymbolRename>& renames);

}  // namespace rewright::lang::javascript
