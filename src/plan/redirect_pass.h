#pragma once

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Adds a redirect for each page whose URL the run has changed. It comes after the last rule, so
/// that a page which moves twice gets one.
void run_redirect_pass(PlannedTree& tree, const spec::Program& program, const Options& options);

}  // namespace rewright::plan
