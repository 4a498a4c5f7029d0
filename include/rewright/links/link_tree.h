#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/links/site.h"

namespace rewright::links {

/// A tree as links see it: through symlinks, and with its sites. Paths are normalised.
/// Threads may share it.
class LinkTree {
 public:
  /// Paths that are `presumed` count as being there.
  explicit LinkTree(const finder::TreeView& view,
                    std::function<bool(std::string_view path)> presumed = {});

  const finder::TreeView& view() const { return view_; }
  bool exists(std::string_view path) const;
  bool is_directory(std::string_view path) const;
  std::vector<std::string_view> files_named(std::string_view name) const;

  /// Sorted.
  const std::vector<finder::Symlink>& symlinks() const { return symlinks_; }
  /// The first symlink that a path goes through, or null.
  const finder::Symlink* symlink_above(std::string_view path) const;
  std::string real_path(std::string_view path) const;

  const std::vector<Site>& sites() const { return sites_; }
  /// The innermost site that holds a path, or null. `generator` may be null, for any.
  const Site* site_of(std::string_view path, const Generator* generator = nullptr) const;

 private:
  finder::TreeView::Kind kind(std::string_view path) const;

  const finder::TreeView& view_;
  std::function<bool(std::string_view)> presumed_;
  std::vector<finder::Symlink> symlinks_;
  std::vector<Site> sites_;
  mutable std::once_flag indexed_;
  mutable std::unordered_multimap<std::string_view, std::string_view> by_name_;
};

}  // namespace rewright::links
