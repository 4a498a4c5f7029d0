#pragma once

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Sends each edited file through the formatters that fit it. Throws Error when one fails.
void run_formatters(PlannedTree& tree, const Options& options);

}  // namespace rewright::plan
