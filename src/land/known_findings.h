#pragma once

#include <map>
#include <string>

#include "land/replay.h"

namespace rewright::land {

/// Drops the findings that an earlier tree has too, wherever in their file they stood, and counts
/// the rest anew. `old_paths` has the files that were renamed, by their present paths.
void drop_known_findings(plan::Plan& plan, const tree::Tree& tree, const StoredPlan& earlier,
                         const std::map<std::string, std::string>& old_paths = {});

}  // namespace rewright::land
