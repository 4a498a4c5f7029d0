#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rewright/git/objects.h"
#include "rewright/git/status.h"
#include "rewright/tree/tree.h"

namespace rewright::tree {

/// Which files a run takes, in a form that holds in any clone and for any commit.
struct StoredSelection {
  std::string root;  ///< From the top of the work tree.
  std::string root_name;
  std::vector<std::string> paths = {""};  ///< From the root, like `in_use`. They need not exist.
  std::vector<std::string> globs;
  std::vector<std::string> excludes;
  std::vector<std::string> in_use;
  bool use_ignore_files = true;
};

/// Paths from the root.
using PathSet = std::set<std::string, std::less<>>;

struct StoredTreeOptions {
  /// Selects no other file. Listing the selected ones then costs nothing for the rest of the tree.
  std::optional<PathSet> only;
  /// Files that may be read from the disk instead. It must outlive the tree.
  const git::CleanFiles* clean_files = nullptr;
};

/// A tree of git's, such as a commit's. `objects` must outlive it. Throws Error for a bad glob.
std::unique_ptr<Tree> stored_tree(git::Objects& objects, const git::Id& tree,
                                  StoredSelection selection, StoredTreeOptions options = {});

/// A tree on the disk without the files that git does not track. It must have a checkout.
std::unique_ptr<Tree> tracked_tree(std::unique_ptr<Tree> disk, std::string prefix);

}  // namespace rewright::tree
