#pragma once

#include <functional>
#include <vector>

#include "plan/rule_runner.h"
#include "plan/word_index.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Calls `work` for each regular file that `is_due`, from several threads.
void for_each_file(PlannedTree& tree, const Options& options,
                   const std::function<bool(const Item&)>& is_due,
                   const std::function<void(Item&, tree::Reader&)>& work);

/// Reads each file once, and runs the steps on it in order. A file that cannot be read is noted in
/// its draft; a rule that fails throws Error. `words`, if any, is up to date.
void run_pass(PlannedTree& tree, const spec::Program& program, const std::vector<Step>& steps,
              const Options& options, const WordIndex* words = nullptr);

/// Aligns and wraps the files that have edits.
void run_layout_pass(PlannedTree& tree, const spec::Program& program, const Options& options);

}  // namespace rewright::plan
