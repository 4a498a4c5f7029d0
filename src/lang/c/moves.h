#pragma once

#include <memory>

#include "rewright/lang/move_follower.h"

namespace rewright::lang::c {

/// Follows the includes that the compiler finds on its search path. Null without a
/// `compile_commands.json`: includes are then links like any others.
std::unique_ptr<MoveFollower> follow_header_moves(const finder::TreeView& tree,
                                                  finder::TreeWork& work);

}  // namespace rewright::lang::c
