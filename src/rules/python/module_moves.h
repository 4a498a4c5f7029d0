#pragma once

#include <memory>
#include <vector>

#include "rewright/rules/tree_rule.h"

namespace rewright::rules {

/// The finders that keep Python's imports working across `moves`. They run on the old paths.
std::vector<std::shared_ptr<const Finder>> python_move_finders(const TreeView& tree,
                                                               const std::vector<Move>& moves);

}  // namespace rewright::rules
