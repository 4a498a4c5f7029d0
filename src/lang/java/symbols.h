#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::java {

/// A name is written `org.shop.Cart`, or for a static member `org.shop.Cart.total`.
std::optional<BadName> check_full_name(std::string_view name);
/// A class that its file is named for only asks for that file's move.
TreeWork plan_java_renames(const TreeView& tree, const std::vector<SymbolRename>& renames);

}  // namespace rewright::lang::java
