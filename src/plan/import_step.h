#pragma once

#include <memory>
#include <vector>

#include "plan/planned_tree.h"
#include "plan/rule_runner.h"
#include "rewright/lang/import_upkeep.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// The files as they are before a pass, or null when none of its steps minds imports. The other
/// arguments outlive the result.
std::unique_ptr<lang::Neighbours> neighbours_for(const std::vector<Step>& steps,
                                                 const PlannedTree& tree,
                                                 const spec::Program& program,
                                                 const Options& options);

/// The edits to imports, as mends of their rule.
std::vector<finder::Match> import_mends(const lang::ImportChanges& changes);

}  // namespace rewright::plan
