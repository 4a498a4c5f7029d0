#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "rewright/links/link_tree.h"
#include "rewright/mend/link_check.h"

namespace rewright::mend {

/// Where a link leads within a page.
struct Place {
  std::string page;
  const links::PageAnchor* anchor = nullptr;
};

/// The pages of one state of the tree, each read on first need. Threads may share it.
class Pages {
 public:
  explicit Pages(const finder::TreeView& view) : tree(view) {}

  /// Null for what is no page, and so has no anchors that could be known.
  const links::Anchors* anchors_of(const std::string& path) const;
  /// The label that a `:ref:` names, which any of the pages may have.
  std::optional<Place> find_label(std::string_view name, const links::Site* site) const;

  const links::LinkTree tree;

 private:
  struct Page {
    std::once_flag is_read;
    std::optional<links::Anchors> anchors;
  };

  Page& entry(const std::string& path) const;
  std::optional<Place> find_label(std::string_view name, const links::Site* site,
                                  const std::vector<std::string>& among) const;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Page> pages_;
  mutable std::once_flag are_labels_read_;
  /// The pages that have each label or title, by its key.
  mutable std::map<std::string, std::vector<std::string>> labelled_;
};

}  // namespace rewright::mend
