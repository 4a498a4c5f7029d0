#pragma once

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Enters a tree rule's moves, new symlink targets and findings about paths in the planned tree.
void plan_path_changes(PlannedTree& tree, const finder::TreeWork& work, size_t rule_index,
                       const Options& options);

}  // namespace rewright::plan
