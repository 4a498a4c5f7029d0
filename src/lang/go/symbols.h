#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::go {

/// A name is written `io/ioutil.ReadAll`.
std::optional<BadName> check_qualified_name(std::string_view name);
TreeWork plan_name_changes(const TreeView& tree, const std::vector<SymbolRename>& renames);

}  // namespace rewright::lang::go
