#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "rewright/plan/plan.h"
#include "rewright/spec/program.h"
#include "rewright/tree/stored_tree.h"

namespace rewright::land {

/// The owners or the folder of a path from the root.
using Labels = std::set<std::string>;

/// The old and new paths of a plan's changes, by their labels. Changes that only work together go
/// under the labels of them all. What tree rules change comes last, since a branch's new files are
/// migrated with the last part, and a move can be replayed only where it has not been made.
/// The plan must list the findings that have a fix.
std::vector<std::pair<Labels, tree::PathSet>> split_changes(
    const spec::Program& program, const plan::Plan& plan,
    const std::function<Labels(const std::string& path)>& labels_of);

}  // namespace rewright::land
