#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "rewright/links/pages.h"
#include "rules/move/link_repair.h"

namespace rewright::rules::move {

/// What one rule does to the places in pages: they get other names, or go to another page.
class AnchorChanges {
 public:
  struct Change {
    std::string page;  ///< Where the place is afterwards.
    links::PageAnchor anchor;
    /// A link that shows `old_text` shows `new_text` afterwards. Both may be empty.
    std::string old_text;
    std::string new_text;
    bool is_whole_page = false;  ///< It has no anchor there, and links lose their fragment.
  };

  /// `created` is a page that the rule makes.
  explicit AnchorChanges(const TreeView& tree,
                         std::optional<finder::NewFile> created = std::nullopt);

  const Relocation& tree() const { return tree_; }
  const links::Pages& pages() const { return pages_; }

  /// `old` is an anchor of that page. Null stands for the page itself.
  void add(const std::string& page, const links::PageAnchor* old, Change change);

  /// A file with a link that must follow holds one of these, or is one of the pages.
  match::Needles needles() const;
  bool has_page(std::string_view path) const { return paths_.contains(path); }

  /// What each of the file's links needs, leaving out those in `skipped`, which is in order.
  /// The text goes to `file.new_path`.
  std::vector<Match> follow(const LinkingFile& file, const std::vector<Span>& skipped) const;

 private:
  class Follower;
  using Key = std::tuple<std::string, links::PageAnchor::Space, std::string>;

  const Change* change_of(const links::Place& place) const;

  Relocation tree_;
  links::Pages pages_;
  std::map<Key, Change> changes_;
  std::set<std::string, std::less<>> paths_;
  std::set<std::string> lost_names_;  ///< As a label's key.
  std::set<std::string> old_texts_;
};

/// The anchor among `after` in the same space as `old`, of the heading with that index; or null.
const links::PageAnchor* anchor_of_heading(const links::Anchors& after, size_t heading,
                                           links::PageAnchor::Space space);

/// Enters what follow() gave, but for what a comment exempts.
void record_all(std::vector<Match> found, Matches& matches);

}  // namespace rewright::rules::move
