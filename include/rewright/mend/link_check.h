#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/links/anchors.h"
#include "rewright/mend/revision.h"

namespace rewright::mend {

/// A page some of whose anchors are no longer what they were.
struct ChangedPage {
  std::string old_path;
  std::string new_path;
  links::Anchors before;
  links::Anchors after;
  OffsetMap offsets;

  /// What an anchor of `before` has become, or null when it is gone.
  const links::PageAnchor* counterpart(const links::PageAnchor& anchor) const;
};

/// Nothing when every link to the file still reaches the same place in it.
std::optional<ChangedPage> changed_page(const Revision& file);
/// False when no edit lies in a link, an include or an import.
bool edits_links(const Revision& file);

/// A link that no longer leads where it did.
struct StaleLink {
  Problem problem;
  /// What makes it follow its heading, as an edit to the text after, if anything does.
  std::optional<Edit> mend;
  /// The edits that did it are those to this stretch of that file, as it was before.
  std::string cause_path;
  Span cause;
};

/// Compares where links, includes and imports lead before and after a run. The trees and the
/// pages, which are sorted by old path, must outlive it. Threads may share it.
class LinkCheck {
 public:
  /// `keeps_sites` says that no path has changed, and no site's settings.
  LinkCheck(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
            const std::vector<ChangedPage>& changed_pages, bool keeps_sites);
  ~LinkCheck();

  /// A file without edits has a stale link only if it may_link() and holds one of these.
  match::Needles needles() const;
  /// `chosen` is the language that the transform gives the file, or null.
  bool may_link(std::string_view path, const syntax::Language* chosen) const;

  /// In order.
  std::vector<StaleLink> stale_links(const Revision& file) const;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

}  // namespace rewright::mend
