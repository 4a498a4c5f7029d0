#pragma once

#include <vector>

#include "plan/planned_tree.h"
#include "plan/workpiece.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Reads each file once, and runs the steps on it in order. A file that cannot be read is noted in
/// its draft; a rule that fails throws Error. After the last pass, drafts take no more edits.
void run_pass(PlannedTree& tree, const std::vector<Step>& steps, const Options& options,
              bool is_last);

/// Aligns and wraps the files that have edits. This is a last pass.
void run_layout_pass(PlannedTree& tree, const spec::Program& program, const Options& options);

}  // namespace rewright::plan
