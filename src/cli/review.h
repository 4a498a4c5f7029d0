#pragma once

#include <vector>

#include "cli/run.h"

// apply -i
namespace rewright::cli {

/// Throws Error when there is nobody to ask, or when the run's edits stand or fall together.
void check_reviewable(const Run& run, const Arguments& arguments);

/// Asks about each hunk, and returns the changes with only the edits that were accepted.
std::vector<plan::Change> review(const Run& run, const Arguments& arguments);

}  // namespace rewright::cli
