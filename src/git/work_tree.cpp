#include "rewright/git/work_tree.h"

#include <cstdlib>

#include "git/files.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::git {
namespace {

/// Where a file that holds `label` and a path leads, as "gitdir: ../x" does; else empty.
std::string follow_pointer(const std::string& file, std::string_view label) {
  const std::string content = read_if_present(file);
  if (content.empty() || !content.starts_with(label)) return {};
  const std::string_view target = trim_right(std::string_view(content).substr(label.size()));
  return resolved_path(join_path(parent_path(file), target));
}

/// GIT_DIR, when GIT_WORK_TREE says that it goes with this directory; else empty.
std::string git_directory_from_environment(const std::string& top) {
  const char* git_directory = std::getenv("GIT_DIR");
  const char* work_tree = std::getenv("GIT_WORK_TREE");
  if (git_directory == nullptr || work_tree == nullptr || resolved_path(work_tree) != top)
    return {};
  const std::string pointed_at = follow_pointer(git_directory, "gitdir: ");
  return pointed_at.empty() ? resolved_path(git_directory) : pointed_at;
}

}  // namespace

std::string WorkTree::common_directory() const {
  const std::string common = follow_pointer(git_directory + "/commondir", "");
  return common.empty() ? git_directory : common;
}

os::Command WorkTree::command(const std::vector<std::string>& arguments) const {
  // A hook inherits variables that point at the repository that ran it, which may be another.
  os::Command git{{"git", "-C", top},
                  {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                   index_file.empty() ? "GIT_INDEX_FILE" : "GIT_INDEX_FILE=" + index_file}};
  if (is_explicit) {
    git.words.insert(git.words.end(), {"--git-dir", git_directory, "--work-tree", top});
  }
  git.words.insert(git.words.end(), arguments.begin(), arguments.end());
  return git;
}

os::Command WorkTree::query(const std::vector<std::string>& arguments) const {
  // A repository's own configuration can start programs: as a file system monitor, and as the
  // transport that fetches what a partial clone lacks.
  os::Command git = command({"-c", "core.fsmonitor="});
  git.words.insert(git.words.end(), arguments.begin(), arguments.end());
  git.environment.insert(git.environment.end(),
                         {"GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0"});
  return git;
}

std::optional<WorkTree> work_tree_at(const std::string& directory) {
  WorkTree found{directory, git_directory_from_environment(directory)};
  found.is_explicit = !found.git_directory.empty();
  if (!found.is_explicit) {
    const std::string marker = join_path(directory, ".git");
    if (!is_present(marker)) return std::nullopt;
    found.git_directory = follow_pointer(marker, "gitdir: ");
    if (found.git_directory.empty()) found.git_directory = resolved_path(marker);
  }
  if (found.git_directory.empty() || !is_present(found.git_directory + "/HEAD") ||
      !is_present(found.common_directory() + "/refs")) {
    return std::nullopt;
  }
  return found;
}

}  // namespace rewright::git
