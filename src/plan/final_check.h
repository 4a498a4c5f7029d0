#pragma once

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// After the last rule: makes what follows from the edits, and reports what they have broken.
/// Where a rule withholds such edits, they go to `withheld` instead; the run must then be planned
/// again.
void mend_and_check(PlannedTree& tree, const spec::Program& program, const Options& options,
                    WithheldEdits& withheld);

}  // namespace rewright::plan
