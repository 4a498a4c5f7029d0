#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/os/process.h"

namespace rewright::git {

/// Where a work tree and its repository lie. The paths are absolute, with symlinks resolved.
struct WorkTree {
  std::string top;
  std::string git_directory;  ///< This work tree's own.
  /// GIT_DIR and GIT_WORK_TREE name it. Any other git must find by itself, since only then does it
  /// check who owns the repository.
  bool is_explicit = false;
  std::string index_file;  ///< Empty for the work tree's own.

  /// The git directory that linked work trees share.
  std::string common_directory() const;
  /// A git command as the user would run it at the top.
  os::Command command(const std::vector<std::string>& arguments) const;
  /// A git command that only reads, such as {"ls-files"}. It takes no lock, fetches nothing, and
  /// starts none of the programs that the repository's configuration may name.
  os::Command query(const std::vector<std::string>& arguments) const;
};

/// The work tree whose top is `directory`, if it is one. Git is not run.
std::optional<WorkTree> work_tree_at(const std::string& directory);

}  // namespace rewright::git
