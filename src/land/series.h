#pragma once

#include <optional>
#include <vector>

#include "land/migrations.h"
#include "land/replay.h"

namespace rewright::land {

/// A change that git is to make on top of another commit: from the tree `base` to the tree `side`.
struct Pick {
  git::Id parent;  ///< The commits that those trees come from. A root commit has no parent.
  git::Id commit;
  git::Id base;
  git::Id side;
  const Landed* migration = nullptr;  ///< When the commit is a whole migration of the branch's own.
  bool was_run_again = false;
};

/// A branch's changes on their way across migrations. Only objects are written.
class Series {
 public:
  /// `floor` are the commits of the other side that the changes rest on.
  Series(Session& session, std::vector<Pick> changes, git::Id tip, git::Id other_tip,
         std::vector<git::Id> floor)
      : picks(std::move(changes)),
        session_(session),
        tip_(std::move(tip)),
        other_tip_(std::move(other_tip)),
        floor_(std::move(floor)) {}

  /// Runs the migration on both trees of each pick that lacks it. `copy` is the branch's own.
  void cross(const Migration& migration, const Migration* copy);
  /// Moves the first picks onto a tree, up to `count` of them, for as long as none conflicts.
  /// With `is_final`, the tree is the one that they are to be picked onto.
  void restack(git::Id tree, size_t count, bool is_final);

  std::vector<Pick> picks;
  /// The caller uses the trees for more than the difference between them.
  bool needs_whole_trees = false;

 private:
  class Passage;

  Session& session_;
  git::Id tip_;
  git::Id other_tip_;
  std::vector<git::Id> floor_;
};

}  // namespace rewright::land
