#pragma once

#include <string>
#include <vector>

#include "rewright/git/objects.h"

// Changes to the index, and questions about it. Failures throw Error.
namespace rewright::git {

/// Touches no file. `id_size` is that of any id of the repository.
void set_index(const WorkTree& work_tree, const Nodes& nodes, size_t id_size);
/// Puts the stages of a conflict, each "MODE ID STAGE\tPATH", in place of those paths' entries.
void set_unmerged(const WorkTree& work_tree, const std::vector<std::string>& stages,
                  size_t id_size);
Id tree_of_index(const WorkTree& work_tree);
bool has_conflicts(const WorkTree& work_tree);
/// The paths at which the index differs from HEAD, unmerged ones included.
std::vector<std::string> staged_files(const WorkTree& work_tree);

}  // namespace rewright::git
