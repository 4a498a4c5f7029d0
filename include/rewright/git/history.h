#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/git/objects.h"
#include "rewright/git/run.h"

// Questions about commits, and merges that touch no file. Failures throw Error.
namespace rewright::git {

/// Nothing when the revision names no commit.
std::optional<Id> find_commit(const WorkTree& work_tree, const std::string& revision);
Id require_commit(const WorkTree& work_tree, const std::string& revision);
bool is_ancestor(const WorkTree& work_tree, const Id& ancestor, const Id& commit);
/// At least one.
std::vector<Id> merge_bases(const WorkTree& work_tree, const Id& one, const Id& other);
/// What `git rev-list` gives for these words, parents before their children.
std::vector<Id> commits_in(const WorkTree& work_tree, const Words& range);

struct Merged {
  Id tree;  ///< With markers in the files that conflict.
  bool is_clean = true;
  std::vector<std::string> stages;  ///< For the index: "MODE ID STAGE\tPATH".
  std::string messages;
  Id our_label;  ///< What markers and messages call the two sides.
  Id their_label;
};

Merged merge_commits(const WorkTree& work_tree, const Id& ours, const Id& theirs);
Merged merge_trees(Objects& objects, const Id& base, const Id& ours, const Id& theirs);

}  // namespace rewright::git
