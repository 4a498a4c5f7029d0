#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// A tree and what one rule's moves make of it. Paths given to it are the old ones, normalised.
/// Threads may share it.
class Relocation {
 public:
  enum class Mode : bool { move, ban };

  /// For a ban, each path "moves" to where it is.
  Relocation(const TreeView& tree, std::vector<Move> moves, Mode mode);

  const TreeView& tree() const { return tree_; }
  const MoveMap& map() const { return map_; }
  bool is_ban() const { return mode_ == Mode::ban; }

  /// Where a path leads afterwards. One that goes through a symlink still does, if it can.
  std::string after(std::string_view path) const;
  /// True for a source and all that lies in it.
  bool concerns(std::string_view path) const;

  /// In an example and for a ban, a source counts as being there, with everything in it.
  bool exists(std::string_view path) const;
  bool is_directory(std::string_view path) const;

  /// The directories that stay in place but lose all they hold, and so go. Sorted.
  const std::vector<std::string>& emptied() const { return emptied_; }
  bool is_emptied(std::string_view directory) const;

  const std::vector<Symlink>& symlinks() const { return symlinks_; }
  /// The directories that hold a `conf.py`.
  const std::vector<std::string_view>& sphinx_roots() const { return sphinx_roots_; }
  /// For a page of an MkDocs site with directory URLs, the site's `docs_dir`.
  std::optional<std::string_view> mkdocs_site_of(std::string_view path) const;
  std::vector<std::string_view> files_named(std::string_view name) const;

 private:
  TreeView::Kind kind(std::string_view path) const;
  /// The first symlink that a path goes through, or null.
  const Symlink* symlink_above(std::string_view path) const;
  std::string real_path(std::string_view path) const;
  void find_emptied();
  void add_mkdocs_site(const syntax::Document& config);

  const TreeView& tree_;
  MoveMap map_;
  Mode mode_;
  std::vector<Symlink> symlinks_;
  std::vector<std::string_view> sphinx_roots_;
  std::vector<std::string> mkdocs_sites_;
  std::vector<std::string> emptied_;
  mutable std::once_flag indexed_;
  mutable std::unordered_multimap<std::string_view, std::string_view> by_name_;
};

/// The listed files below a directory.
std::span<const std::string> files_under(const TreeView& tree, std::string_view directory);

/// The normalised path that `relative` leads to from `directory`.
std::string resolve(std::string_view directory, std::string_view relative);

}  // namespace rewright::rules::move
