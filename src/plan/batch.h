#pragma once

#include "plan/planned_tree.h"
#include "plan/word_index.h"
#include "rewright/plan/planner.h"

// Tree rules that do not feed each other are prepared on one tree, and share a pass.
namespace rewright::plan {

/// How many rules from `first` on make a batch. A rule that joins none is a batch of one.
size_t batch_size(const spec::Program& program, size_t first);

/// `words`, if any, is up to date.
void run_batch(PlannedTree& tree, const spec::Program& program, size_t first, size_t size,
               const Options& options, WordIndex* words);

}  // namespace rewright::plan
