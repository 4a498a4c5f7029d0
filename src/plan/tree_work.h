#pragma once

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Prepares one stage of a rule, and names the rule when that refuses the run.
finder::TreeWork prepare(const rules::Rule& rule, const finder::TreeRule& stage,
                         const finder::TreeView& view);

/// Enters a tree rule's moves, new symlink targets and findings about paths in the planned tree.
void plan_path_changes(PlannedTree& tree, const finder::TreeWork& work, size_t rule_index,
                       const Options& options);

}  // namespace rewright::plan
