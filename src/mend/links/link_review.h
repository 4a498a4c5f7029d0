#pragma once

#include <set>
#include <string>
#include <vector>

#include "rewright/links/pages.h"
#include "rewright/mend/link_check.h"

namespace rewright::mend {

/// The tree before and after a run.
struct TreeChange {
  TreeChange(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
             const std::vector<ChangedPage>& changed, bool keeps_sites);

  /// By its old path. Null for a page whose anchors are as they were.
  const ChangedPage* changed_page(std::string_view path) const;
  /// False when no changed page has lost an anchor that a link could name so.
  bool may_have_lost(std::string_view name) const;

  const links::LinkTree old_links;
  const links::LinkTree new_links;
  const links::Pages before;
  const links::Pages after;
  const std::vector<ChangedPage>& changed_pages;  ///< Sorted by old path.
  std::set<std::string> changed_labels;  ///< The keys of those that `:ref:` can no longer name.
  std::set<std::string> lost_names;      ///< Those of all lost anchors, as a label's key.
};

/// The spans in which an edit may change a link: what it replaces, and the whole line of one that
/// opens or closes a bracket or a quote. In order.
std::vector<Span> reach_of_edits(std::string_view text, const EditSet& edits);
/// Whether one of those touches the link, or the bracket before it.
bool is_in_reach(const std::vector<Span>& reach, const links::Link& link);

/// Adds the stale links and includes of one text.
void review_links(const TreeChange& trees, const Part& text, std::vector<StaleLink>& stale);

}  // namespace rewright::mend
