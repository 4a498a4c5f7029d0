#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "rewright/plan/plan.h"
#include "rewright/spec/program.h"
#include "rewright/tree/stored_tree.h"

namespace rewright::land {

/// The owners or the folder of a path from the root.
using Labels = std::set<std::string>;

/// The old and new paths of a plan's changes, by their labels. Changes that only work together go
/// under the labels of them all. The plan must list the findings that have a fix.
std::map<Labels, tree::PathSet> split_changes(
    const spec::Program& program, const plan::Plan& plan,
    const std::function<Labels(const std::string& path)>& labels_of);

}  // namespace rewright::land
