#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rewright/text/glob.h"
#include "rewright/tree/tree.h"

namespace rewright::tree {

/// Where a run takes place. All paths are absolute, with symlinks resolved.
struct Root {
  std::string path;
  std::string work_tree;      ///< The top of the git work tree that holds it; empty outside git.
  std::string git_directory;  ///< That work tree's own; empty outside git.

  /// From the top of the work tree to the root: what paths in a diff start with.
  std::string diff_prefix() const;
};

/// `chosen` (--root), else the git work tree that holds the PATHs, else the current directory if it
/// holds them, else their common directory. No PATHs stand for the current directory.
/// Throws Error for a path that does not exist.
Root find_root(const std::optional<std::string>& chosen, const std::vector<std::string>& paths);

/// Which of a root's files a run takes.
struct Selection {
  std::vector<std::string> paths;   ///< As typed, from the current directory. None takes no file.
  GlobList globs;                   ///< --glob; when empty, every file.
  GlobList excludes;                ///< --exclude
  std::vector<std::string> in_use;  ///< Transforms and dictionaries, named like `paths`.
  bool use_ignore_files = true;

  /// Whether globs, excludes and .rewrightignore files let in a file that need not exist.
  bool admits(const Root& root, const std::string& path_from_root) const;
};

/// Throws Error for a PATH that does not exist or lies outside the root.
std::unique_ptr<Tree> disk_tree(const Root& root, Selection selection);

}  // namespace rewright::tree
