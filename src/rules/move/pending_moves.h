#pragma once

#include <vector>

#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// The moves that are still to be made. A destination that ends in `/` takes a file into that
/// directory. Throws Error for a move that cannot be made or that would lose a file.
std::vector<Move> pending_moves(std::vector<Move> declared, const TreeView& tree);

}  // namespace rewright::rules::move
