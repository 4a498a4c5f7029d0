#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "rewright/links/anchors.h"
#include "rewright/links/resolver.h"

namespace rewright::links {

/// Where a link leads within a page.
struct Place {
  std::string page;  ///< The file that holds the anchor, which another may include.
  const PageAnchor* anchor = nullptr;
};

/// The pages of one state of the tree, each read on first need. Threads may share it.
class Pages {
 public:
  /// `link_tree` outlives this.
  explicit Pages(const LinkTree& link_tree, Anchors::Styles styles = Anchors::Styles::all)
      : tree(link_tree), styles_(styles) {}

  /// Saves reading a page again that is at hand, with its links.
  void add(const syntax::Document& document, const std::vector<Link>& links) const;

  /// The page, and the files whose anchors such a link to it can reach: what it includes or is a
  /// symlink to, and for a reference also the pages that include it.
  std::vector<std::string> parts_of(const std::string& page, Link::Kind kind) const;
  /// The anchor of that name among those, as `site` shows the page. That may be null, for GitHub.
  std::optional<Place> find(const std::string& page, Link::Kind kind, std::string_view name,
                            const Site* site) const;
  /// The label that a `:ref:` names, which any of the pages may have.
  std::optional<Place> find_label(std::string_view name, const Site* site) const;
  /// Where a link leads. The anchor is null if it has none, or one that is not there.
  std::optional<Place> place_of(const Resolver& from, const Link& link,
                                std::string_view text) const;

  /// Null for what is no page.
  const Anchors* anchors_of(const std::string& path, const Site* site) const;
  /// Whether any of a page's parts has anchors.
  bool is_page(const std::string& path) const;
  /// Whether a page may get an anchor of that name as it is built.
  bool may_get_anchor(const std::string& page, std::string_view name) const;
  /// The pages that include a file, sorted.
  const std::vector<std::string>& includers_of(const std::string& path) const;
  /// The keys of all labels and titles, sorted.
  const std::vector<std::string_view>& labels() const;

  const LinkTree& tree;

 private:
  struct Page {
    std::once_flag is_read;
    std::optional<Anchors> anchors;
    std::vector<std::string> includes;
    AddedAnchors added = AddedAnchors::none;
  };

  /// Each link asks for a page, so one lock for all would keep threads waiting.
  struct Shard {
    std::mutex mutex;
    /// By path, with the site that shows it.
    std::unordered_multimap<std::string, std::pair<const Site*, Page>> pages;
  };

  Page& entry(const std::string& path, const Site* site) const;
  const Page& page_at(const std::string& path, const Site* site) const;
  const Page& page_at(const std::string& path) const { return page_at(path, tree.site_of(path)); }
  /// `links` may be null, and are then found if they are needed.
  const Page& take(const syntax::Document& document, const std::vector<Link>* links) const;
  void fill(Page& page, const syntax::Document& document, const Site* site,
            const std::vector<Link>* links) const;
  std::optional<Place> find_label(std::string_view name, const Site* site,
                                  const std::vector<std::string>& among) const;

  Anchors::Styles styles_;
  mutable std::mutex mutex_;
  mutable std::array<Shard, 64> shards_;
  mutable std::once_flag are_labels_read_;
  /// The pages that have each label or title, by its key.
  mutable std::map<std::string, std::vector<std::string>> labelled_;
  mutable std::vector<std::string_view> labels_;
  mutable std::once_flag are_fragments_read_;
  mutable std::set<std::string, std::less<>> fragments_;  ///< Of all pages, in lower case.
  mutable std::once_flag are_includers_read_;
  mutable std::map<std::string, std::vector<std::string>> includers_;
};

}  // namespace rewright::links
