#pragma once

#include "plan/planned_tree.h"
#include "rewright/spec/program.h"

namespace rewright::plan {

/// Moves all that the drafts hold into the plan, and judges the program's expectations.
void assemble(PlannedTree& tree, const spec::Program& program, Plan& plan);

}  // namespace rewright::plan
