#pragma once

#include <memory>

#include "rewright/lang/move_follower.h"

namespace rewright::lang::go {

/// Null for a tree without Go.
std::unique_ptr<MoveFollower> follow_package_moves(const finder::TreeView& tree,
                                                   finder::TreeWork& work);

}  // namespace rewright::lang::go
