#pragma once

#include <map>
#include <string>
#include <vector>

#include "rewright/git/objects.h"

// How a work tree stands to its commits. Nothing here takes a lock. Failures throw Error.
namespace rewright::git {

struct Head {
  std::string branch;  ///< Such as refs/heads/main; empty when HEAD is detached.
  Id commit;

  /// Such as main, or else HEAD.
  std::string short_name() const;
  bool operator==(const Head&) const = default;
};

Head head_of(const WorkTree& work_tree);
/// The tracked files with changes, staged or not. A submodule counts only when it is staged.
std::vector<std::string> changed_files(const WorkTree& work_tree);
/// The tracked files whose changes git is told to overlook, by assume-unchanged or skip-worktree.
std::vector<std::string> overlooked_files(const WorkTree& work_tree);
/// For each file that was renamed since a commit, its old path by its present one.
std::map<std::string, std::string> renames_since(const WorkTree& work_tree, const Id& commit);

/// The files of a work tree that hold what the index says. Reading one is about ten times as quick
/// as having git unpack its blob.
class CleanFiles {
 public:
  explicit CleanFiles(const Repository& repository);

  /// Whether the file has that blob's content, perhaps with other line ends.
  bool holds(std::string_view path, const Id& blob) const;

 private:
  const Repository& repository_;
  std::string index_;
  std::vector<std::pair<std::string_view, std::string_view>> blobs_;  ///< By path, into `index_`.
};

}  // namespace rewright::git
