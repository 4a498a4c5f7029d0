#pragma once

#include <vector>

#include "rewright/rules/finders.h"

namespace rewright::rules::move {

struct SortedMoves {
  std::vector<Move> pending;
  /// Those of an earlier run whose source is still gone, and whose destination is still there.
  std::vector<Move> made;
};

/// A destination that ends in `/` takes a file into that directory. Throws Error for a move that
/// cannot be made or that would lose a file.
SortedMoves sort_moves(std::vector<Move> declared, const TreeView& tree);

}  // namespace rewright::rules::move
