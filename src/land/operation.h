#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/git/run.h"
#include "rewright/git/status.h"
#include "rewright/os/handle.h"

namespace rewright::land {

/// A file in the git directory that stands while a command has git change the index, the files or
/// the branch. The command and every git that it starts hold a lock on it, so one that is not
/// locked was interrupted. Failures throw Error.
class Operation {
 public:
  /// `name` is "rebase", "merge" or "commit". `start` is where the branch stands.
  Operation(git::WorkTree work_tree, std::string name, git::Head start, std::string detail = {});
  /// The one that was interrupted, if any. It waits a while for one that still runs.
  static std::optional<Operation> interrupted(const git::WorkTree& work_tree);

  const git::WorkTree& work_tree() const { return work_tree_; }
  const std::string& name() const { return name_; }
  const git::Head& start() const { return start_; }
  const std::string& detail() const { return detail_; }
  /// Files that it may write, from the top.
  const std::vector<std::string>& paths() const { return paths_; }
  void add_paths(const std::vector<std::string>& paths);

  /// Runs a git command that speaks to the user. False when it fails. Throws commit::Interrupted
  /// when a signal has stopped it.
  bool run(const git::Words& arguments, const std::vector<std::string>& environment = {});
  /// Removes the locks of a git that was killed. After a plain failure it does nothing, since a
  /// lock is then another program's.
  void remove_stale_locks() const;
  /// Without this, it counts as interrupted.
  void finish() const;

 private:
  Operation(git::WorkTree work_tree, os::Handle file);
  void append(const std::vector<std::string>& fields) const;

  git::WorkTree work_tree_;
  os::Handle file_;
  std::string name_;
  git::Head start_;
  std::string detail_;
  std::vector<std::string> paths_;
  bool was_cut_short_ = false;
};

bool has_git_file(const git::WorkTree& work_tree, std::string_view name);
/// Without white space at its end; empty when it is missing.
std::string read_git_file(const git::WorkTree& work_tree, std::string_view name);
/// Whole or not at all.
void write_git_file(const git::WorkTree& work_tree, const std::string& name, std::string_view text);

}  // namespace rewright::land
