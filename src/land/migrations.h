#pragma once

#include <vector>

#include "rewright/git/run.h"
#include "rewright/land/crossing.h"

namespace rewright::land {

struct Landed {
  git::Commit commit;
  Record record;
};

/// One run, as the commits of a range have it.
struct Migration {
  std::vector<Landed> parts;          ///< At least one, oldest first.
  std::vector<Record> earlier_parts;  ///< Of a split run: those from before the range.

  const Record& record() const { return parts.front().record; }
};

/// Those that `tip` has and none of `floor` has, oldest first, without the reverted ones.
std::vector<Migration> migrations_in(Session& session, const Crossing& crossing, const git::Id& tip,
                                     const std::vector<git::Id>& floor);

/// For each of `theirs`, the one of `ours` that is the same run or ran the same rules, as after a
/// cherry-pick or a squash; else null.
std::vector<const Migration*> copies_of(const std::vector<Migration>& theirs,
                                        const std::vector<Migration>& ours);

/// Throws Error when --at names a commit that neither side has.
void check_stated(const Session& session, const Crossing& crossing, const git::Id& head,
                  const git::Id& upstream);

}  // namespace rewright::land
