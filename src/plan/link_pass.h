#pragma once

#include <vector>

#include "plan/problems.h"
#include "rewright/mend/link_check.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Looks at the links that edits have touched, and at those from any file to the changed pages.
/// It mends the ones that can follow a heading, and the others are problems.
void run_link_pass(PlannedTree& tree, const spec::Program& program, const Options& options,
                   std::vector<mend::ChangedPage> changed_pages, Problems& problems);

}  // namespace rewright::plan
