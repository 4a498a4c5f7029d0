#pragma once

#include <set>
#include <string>
#include <vector>

#include "mend/links/pages.h"

namespace rewright::mend {

/// The tree before and after a run.
struct TreeChange {
  TreeChange(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
             std::vector<ChangedPage> changed);

  /// By its old path. Null for a page whose anchors are as they were.
  const ChangedPage* changed_page(std::string_view path) const;

  Pages before;
  Pages after;
  std::vector<ChangedPage> changed_pages;  ///< Sorted by old path.
  std::set<std::string> changed_labels;    ///< The keys of those that `:ref:` can no longer name.
};

/// Adds the stale links and includes of one text.
void review_links(const TreeChange& trees, const Part& text, std::vector<StaleLink>& stale);

}  // namespace rewright::mend
