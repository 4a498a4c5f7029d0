#pragma once

#include <vector>

#include "cli/arguments.h"
#include "rewright/plan/planner.h"
#include "rewright/tree/disk_tree.h"

namespace rewright::cli {

/// The values of --formatter. A mistake throws Error.
std::vector<plan::Formatter> chosen_formatters(const Arguments& arguments, const tree::Root& root);

}  // namespace rewright::cli
