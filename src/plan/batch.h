#pragma once

#include "plan/planned_tree.h"
#include "plan/word_index.h"
#include "rewright/plan/planner.h"

// Tree rules that do not feed each other search one tree side by side, each as if it came first.
// Then one pass makes the edits of all.
namespace rewright::plan {

/// Runs as many rules from `first` on as make a batch, and returns how many. With none, that rule
/// must run alone. `words` may be null.
size_t run_batch(PlannedTree& tree, const spec::Program& program, size_t first,
                 const Options& options, WordIndex* words);

}  // namespace rewright::plan
