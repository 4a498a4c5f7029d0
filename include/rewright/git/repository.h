#pragma once

#include <future>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/work_tree.h"
#include "rewright/text/glob.h"

namespace rewright::git {

/// What only git knows about a work tree. Git is asked once, and only when the answer is needed.
/// Where it is missing or refuses the directory, nothing counts as tracked. Threads may share it.
class Repository {
 public:
  explicit Repository(WorkTree work_tree) : work_tree_(std::move(work_tree)) {}

  /// The patterns of core.excludesFile, then those of info/exclude.
  GlobList excludes() const;

  /// Starts asking for the tracked files, without waiting.
  void prefetch() const;
  /// Paths are relative to the top of the work tree.
  bool tracks(std::string_view file) const;
  bool tracks_any_below(std::string_view directory) const;

 private:
  std::string_view first_tracked_from(std::string_view path) const;

  WorkTree work_tree_;
  mutable std::once_flag asked_;
  mutable std::string tracked_text_;
  mutable std::shared_future<std::vector<std::string_view>> tracked_;  ///< Sorted.
};

}  // namespace rewright::git
