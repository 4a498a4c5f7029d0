#pragma once

#include <optional>
#include <string>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"
#include "rewright/tree/tree.h"

namespace rewright::discover::learning {

struct LearnedMoves {
  std::optional<LearnedRule> rule;
  /// A guess that moves whole directories, though the tree has more files in them.
  std::optional<LearnedRule> wider;
  /// The old paths that the rule takes where the diff does.
  std::vector<std::string> reproduced;
  /// For each excerpt, the links that the rule mends.
  std::vector<EditSet> edits;
};

/// One `move` rule for the renames. Files that leave a directory together move as that directory,
/// unless the tree has another file in it, or the diff names one.
LearnedMoves learn_moves(const std::vector<FilePatch>& files, const std::vector<Excerpt>& excerpts,
                         const tree::Tree* tree);

}  // namespace rewright::discover::learning
