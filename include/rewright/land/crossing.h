#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/land/session.h"

// Brings the current branch across migrations. All is planned on git's objects first, so an Error
// leaves the branch and the files as they were, unless its message says otherwise. A signal while
// they change throws commit::Interrupted.
namespace rewright::land {

struct Crossing {
  std::string upstream;  ///< A revision, as typed.
  /// A commit that `record` made, whatever its message says.
  struct Stated {
    git::Id commit;
    Record record;
  };
  std::optional<Stated> stated;
  std::vector<git::Id> passed_over;  ///< To be taken for plain commits.
};

enum class Ending : bool { done, conflict };

Ending rebase(Session& session, const Crossing& crossing);
Ending continue_rebase(Session& session);
void abort_rebase(Session& session);

Ending merge(Session& session, const Crossing& crossing);
Ending continue_merge(Session& session);
void abort_merge(Session& session);

}  // namespace rewright::land
