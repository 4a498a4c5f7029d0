#include "rewright/git/index.h"

#include <fmt/format.h>

#include "rewright/git/run.h"

namespace rewright::git {
namespace {

std::string index_line(std::string_view path, const Node& node) {
  return fmt::format("{:o} {}\t{}", static_cast<uint32_t>(node.mode), node.id, path) + '\0';
}

std::string removal_line(std::string_view path, size_t id_size) {
  return index_line(path, {Mode::absent, Id(id_size, '0')});
}

}  // namespace

// Removals come first, since a file may take the place of a folder.
void set_index(const WorkTree& work_tree, const Nodes& nodes, size_t id_size) {
  std::string removals;
  std::string additions;
  for (const auto& [path, node] : nodes) {
    if (node.exists()) {
      additions += index_line(path, node);
    } else {
      removals += removal_line(path, id_size);
    }
  }
  output_of(work_tree, {"update-index", "-z", "--index-info"}, removals + additions);
}

void set_unmerged(const WorkTree& work_tree, const std::vector<std::string>& stages,
                  size_t id_size) {
  if (stages.empty()) return;
  std::string removals;
  for (const std::string_view stage : stages) {
    removals += removal_line(stage.substr(stage.find('\t') + 1), id_size);
  }
  output_of(work_tree, {"update-index", "-z", "--index-info"}, removals + as_records(stages));
}

Id tree_of_index(const WorkTree& work_tree) { return lines_of(work_tree, {"write-tree"}).at(0); }

bool has_conflicts(const WorkTree& work_tree) {
  return !output_of(work_tree, {"ls-files", "--unmerged"}).empty();
}

std::vector<std::string> staged_files(const WorkTree& work_tree) {
  const std::string output = output_of(work_tree, {"diff-index", "--cached", "-z", "--name-only",
                                                   "--ignore-submodules=none", "HEAD", "--"});
  const std::vector<std::string_view> paths = records_of(output);
  return {paths.begin(), paths.end()};
}

}  // namespace rewright::git
