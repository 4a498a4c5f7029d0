#pragma once

#include "cli/arguments.h"
#include "rewright/plan/planner.h"
#include "rewright/tree/disk_tree.h"

// Options turned into the checked values that the parts take. Mistakes throw Error.
namespace rewright::cli {

unsigned thread_count(const Arguments& arguments);
spec::ParamValues param_values(const Arguments& arguments);
plan::Options plan_options(const Arguments& arguments);

/// From -t, from the options for one rule, or else from the root's rewright.json.
spec::Program chosen_program(const Arguments& arguments, const tree::Root& root);
/// The transforms, and then the rule of the options, which is not among Program::transforms.
spec::Program program_of(const Arguments& arguments, std::vector<spec::Transform> transforms,
                         spec::Choices choices);

}  // namespace rewright::cli
