#pragma once

#include <string>

#include "rewright/finder/move_map.h"

// Files that a class loads from the class path.
namespace rewright::lang::java {

/// For a class that moves. Returns which resource of its package stays behind, or nothing.
std::string check_resources(const syntax::Document& file, const finder::MoveMap& moves,
                            const finder::TreeView& tree);

/// Adds to `work` what reports the strings that name a resource which moves.
void follow_resource_moves(const finder::TreeView& tree, finder::TreeWork& work);

}  // namespace rewright::lang::java
