#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"

namespace rewright::finder {

/// Moves that act at once. Where sources nest, the innermost decides.
class MoveMap {
 public:
  /// Paths are normalised, and no source comes twice.
  explicit MoveMap(std::vector<Move> moves);

  /// The move that takes `path` along, or null.
  const Move* find(std::string_view path) const;
  std::string destination_of(std::string_view path) const;

  /// Sorted by source.
  const std::vector<Move>& moves() const { return moves_; }

 private:
  std::vector<Move> moves_;
};

}  // namespace rewright::finder
