#pragma once

#include <memory>

#include "rewright/lang/move_follower.h"

namespace rewright::lang::rust {

/// Null for a tree without Rust.
std::unique_ptr<MoveFollower> follow_crate_moves(const finder::TreeView& tree,
                                                 finder::TreeWork& work);

}  // namespace rewright::lang::rust
