#pragma once

#include <future>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/attributes.h"
#include "rewright/git/work_tree.h"
#include "rewright/text/glob.h"

namespace rewright::git {

/// The entries of the index that are not plain files on the disk. Each list is sorted.
struct SpecialEntries {
  std::vector<std::string> submodules;
  std::vector<std::string> unmerged;
  std::vector<std::string> absent;  ///< Left off the disk by a sparse checkout.
};

/// What only git knows about a work tree. Git is asked once, and only when the answer is needed.
/// Where it is missing or refuses the directory, the index counts as empty. Paths are relative to
/// the top of the work tree. Threads may share it.
class Repository {
 public:
  explicit Repository(WorkTree work_tree);

  const WorkTree& work_tree() const { return work_tree_; }
  /// Why git gives no answers here, in its own words; empty when it does.
  std::string refusal() const { return refusal_.get(); }

  /// The patterns of core.excludesFile, then those of info/exclude.
  const GlobList& excludes() const { return excludes_; }
  Attributes& attributes() const { return attributes_; }
  /// The attribute files that lie outside the work tree.
  const std::vector<std::string>& outer_attribute_files() const { return outer_attribute_files_; }

  /// Starts asking for the tracked files, without waiting.
  void prefetch() const;
  bool tracks(std::string_view file) const;
  bool tracks_any_below(std::string_view directory) const;

  /// False when no entry can be absent, which is known without reading the index.
  bool may_be_sparse() const;
  const SpecialEntries& special_entries() const;

 private:
  std::string list_index(const std::vector<std::string>& options) const;
  std::string_view first_tracked_from(std::string_view path) const;

  WorkTree work_tree_;
  GlobList excludes_;
  std::vector<std::string> outer_attribute_files_;
  mutable Attributes attributes_;
  std::shared_future<std::string> refusal_;
  mutable std::once_flag asked_for_special_;
  mutable SpecialEntries special_;
  mutable std::once_flag asked_for_tracked_;
  mutable std::string tracked_text_;
  mutable std::shared_future<std::vector<std::string_view>> tracked_;  ///< Sorted.
};

}  // namespace rewright::git
