#pragma once

#include <optional>
#include <string>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

struct LearnedMoves {
  std::optional<LearnedRule> rule;
  /// The old paths that the rule takes where the diff does.
  std::vector<std::string> reproduced;
  /// For each excerpt, the links that the rule mends.
  std::vector<EditSet> edits;
};

/// One `move` rule for the renames. Files that leave a directory together move as that directory,
/// unless the diff still names another file in it.
LearnedMoves learn_moves(const std::vector<FilePatch>& files, const std::vector<Excerpt>& excerpts);

}  // namespace rewright::discover::learning
