#pragma once

#include <vector>

#include "commit/record.h"
#include "rewright/plan/plan.h"

namespace rewright::commit {

/// Fills in the directories that the moves empty, and those that they need. A directory that takes
/// the place of an emptied one gets its attributes.
void record_directories(const tree::FileSystem& disk, const std::vector<plan::Change>& changes,
                        Record& record);

}  // namespace rewright::commit
