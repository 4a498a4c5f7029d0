#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/link_tree.h"
#include "rewright/links/moved_view.h"
#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// A tree and what one rule's moves make of it. Paths given to it are the old ones, normalised.
/// In an example and for a ban, a source counts as being there, with everything in it.
class Relocation : public links::LinkTree {
 public:
  enum class Mode : bool { move, ban };

  /// For a ban, each path "moves" to where it is. `created` is a file that comes with the moves.
  Relocation(const TreeView& tree, std::vector<Move> moves, Mode mode,
             std::optional<finder::NewFile> created = std::nullopt);

  const MoveMap& map() const { return map_; }
  bool is_ban() const { return mode_ == Mode::ban; }

  /// Where a path leads afterwards. One that goes through a symlink still does, if it can.
  std::string after(std::string_view path) const;
  /// True for a source and all that lies in it.
  bool concerns(std::string_view path) const;

  /// The tree afterwards, with the same sites in the same order.
  const links::LinkTree& tree_after() const;
  const links::Site& site_after(const links::Site& site) const {
    return tree_after().sites()[index_of(site)];
  }
  /// The URL that a site then gives the file at a new path.
  const std::optional<std::string>& url_after(const links::Site& site,
                                              std::string_view new_path) const {
    return tree_after().publication(site_after(site), new_path).url;
  }

  /// The directories that stay in place but lose all they hold, and so go. Sorted.
  const std::vector<std::string>& emptied() const { return emptied_; }
  bool is_emptied(std::string_view directory) const;

 private:
  void find_emptied();

  MoveMap map_;
  Mode mode_;
  std::vector<std::string> emptied_;
  links::MovedView view_after_;
  mutable std::once_flag has_tree_after_;
  mutable std::optional<links::LinkTree> tree_after_;
};

}  // namespace rewright::rules::move
