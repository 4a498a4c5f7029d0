#pragma once

#include <memory>
#include <optional>

#include "rewright/land/session.h"

namespace rewright::land {

bool needs_whole_tree(const spec::Program& program);

/// A plan on one of git's trees.
struct StoredPlan {
  git::Id tree_id;
  std::unique_ptr<tree::Tree> tree;
  plan::Plan plan;
};

/// With `only`, rules that need no tree look at no other file. `expect` does not bind.
/// Throws Error when a rule is refused.
StoredPlan plan_on_stored(Session& session, const Compiled& run,
                          const tree::StoredSelection& selection, const git::Id& tree,
                          std::optional<tree::PathSet> only);

/// A record's rules, ready to run on any tree.
class Replay {
 public:
  /// `commit` is the one that the record made. `record` must outlive this.
  Replay(Session& session, const Record& record, const git::Commit& commit);

  const Compiled& run() const { return run_; }
  /// From the top of the work tree to the root: empty, or ending in a slash.
  const std::string& prefix() const { return prefix_; }

  StoredPlan plan_on(const git::Id& tree, std::optional<tree::PathSet> only = {}) const;
  /// What a plan changes in its tree. No blob is written whose content `likely` has at that path.
  git::Nodes changed_nodes(const StoredPlan& planned, const git::Id& likely = {});
  git::Id result_of(const StoredPlan& planned);

 private:
  git::Id blob_for(const git::Id& original, std::string_view content);

  Session& session_;
  const Record& record_;
  std::string title_;
  std::string prefix_;
  Compiled run_;
  std::mutex mutex_;
  /// By the original's id and the new content's hash. A branch's commits share most files.
  std::map<std::tuple<git::Id, uint64_t, uint64_t>, git::Id> written_;
};

}  // namespace rewright::land
