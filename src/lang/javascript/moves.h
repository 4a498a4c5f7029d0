#pragma once

#include <memory>

#include "rewright/lang/move_follower.h"

namespace rewright::lang::javascript {

/// Null for a tree without scripts.
std::unique_ptr<MoveFollower> follow_script_moves(const finder::TreeView& tree,
                                                  finder::TreeWork& work);

}  // namespace rewright::lang::javascript
