#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "rewright/commit/commit.h"
#include "rewright/land/record.h"

namespace rewright::land {

class Operation;

enum class Split : uint8_t { none, owners, directory };

struct CommitOptions {
  std::string description;  ///< What the message says before the record.
  Split split = Split::none;
  bool ignores_in_blame = false;
  std::function<void(const std::string& line)> say;
};

/// Commits one run: prepare() before its files are written, and commit() after. Failures throw
/// Error.
class Committer {
 public:
  /// Refuses a work tree whose tracked files have changes.
  Committer(tree::Root root, CommitOptions options);

  /// Writes nothing. With a split, the plan must list the findings that have a fix.
  void prepare(Record record, const spec::Program& program, const plan::Plan& plan);

  struct Outcome {
    std::vector<git::Commit> commits;
    std::vector<std::string> surprises;  ///< What hooks have changed.
  };
  /// `run` is the journal's id of the apply. Its Writer must be gone, since a hook may run rewright
  /// too. After a failure, branch, index and files are as before the apply.
  Outcome commit(uint64_t run, const commit::Options& undo_options);

 private:
  struct Draft {
    std::string message;
    std::vector<std::string> paths;  ///< From the top.
  };

  void require_committable(const plan::Plan& plan);
  void stage_run();
  void commit_index(Operation& operation, const std::string& message, Outcome& outcome);
  void commit_drafts(Operation& operation, const git::Id& whole, Outcome& outcome);
  void commit_blame_list(Operation& operation, Outcome& outcome);
  void roll_back(const git::Id& whole, uint64_t run, const commit::Options& undo_options,
                 const Outcome& outcome) const;

  tree::Root root_;
  CommitOptions options_;
  git::WorkTree work_tree_;
  git::Objects objects_;
  git::Head head_;
  git::Id old_tree_;
  std::string id_;
  std::vector<Draft> drafts_;
  std::vector<std::string> paths_;  ///< The run's, old and new, from the top.
  git::Nodes seeds_;                ///< Each of them, with what stood at its old path.
};

/// Comes before commit::undo(). Takes back what an interrupted `apply --commit` did in git, and
/// throws Error when the last run is committed.
void prepare_undo(const tree::Root& root);

/// Throws Error outside a work tree. `command` is what needs one.
git::WorkTree require_work_tree(const tree::Root& root, std::string_view command);

}  // namespace rewright::land
