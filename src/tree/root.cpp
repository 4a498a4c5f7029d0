#include "rewright/git/work_tree.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/tree/disk_tree.h"
#include "tree/named_path.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

std::string common_directory(const std::vector<NamedPath>& paths) {
  std::string_view common = paths.front().place;
  for (const NamedPath& path : paths) {
    const std::string_view directory =
        path.kind == Kind::directory ? path.place : parent_path(path.place);
    while (common.size() > 1 && !is_within(directory, common)) common = parent_path(common);
  }
  return std::string(common);
}

Root root_at(const std::string& directory) {
  for (std::string top = directory;; top = std::string(parent_path(top))) {
    if (const auto found = git::work_tree_at(top)) return {directory, top, found->git_directory};
    if (top.size() <= 1) return {directory};
  }
}

}  // namespace

std::string Root::diff_prefix() const {
  return work_tree.empty() || work_tree == path ? "" : relative_path(path, work_tree) + "/";
}

Root find_root(const std::optional<std::string>& chosen, const std::vector<std::string>& paths) {
  if (chosen) {
    const auto directory = real_path(*chosen);
    if (!directory) fail("cannot open --root {}: {}", *chosen, last_system_error());
    if (kind_at(*directory) != Kind::directory) {
      fail("--root {} is not a directory; name a file as a PATH instead", *chosen);
    }
    return root_at(*directory);
  }

  Root root = root_at(common_directory(paths.empty() ? locate({"."}) : locate(paths)));
  if (!root.work_tree.empty()) {
    root.path = root.work_tree;
  } else if (const auto current = real_path("."); current && is_within(root.path, *current)) {
    root.path = *current;
  }
  return root;
}

}  // namespace rewright::tree
