#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commit/journal.h"
#include "rewright/commit/commit.h"
#include "rewright/tree/file_system.h"

namespace rewright::commit {

/// A locked root, and its journal.
struct Site {
  /// Waits for the lock. Throws Error when a run in an overlapping root is unfinished.
  Site(const tree::Root& where, Options chosen);

  /// Throws Error if the record names a path in git's directory or in the journal.
  void require_allowed(const Record& record) const;

  /// Calls `work` for each index, on all threads, each with a buffer of its own to read into.
  void for_each(size_t count,
                const std::function<void(size_t index, std::string& buffer)>& work) const;

  const tree::Root root;
  const Options options;
  const tree::FileSystem disk;
  const std::unique_ptr<const tree::FileSystem> lock;
  Journal journal;
};

/// One line for each of the first few remarks that are not empty, then how many more there are.
std::vector<std::string> first_remarks(const std::vector<std::string>& remarks);
/// Throws Error when any of `problems` is not empty. `advice` comes after them.
void refuse_any(const std::vector<std::string>& problems, std::string_view advice);

}  // namespace rewright::commit
