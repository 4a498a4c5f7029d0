#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/link_tree.h"
#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// A tree and what one rule's moves make of it. Paths given to it are the old ones, normalised.
/// In an example and for a ban, a source counts as being there, with everything in it.
class Relocation : public links::LinkTree {
 public:
  enum class Mode : bool { move, ban };

  /// For a ban, each path "moves" to where it is.
  Relocation(const TreeView& tree, std::vector<Move> moves, Mode mode);

  const MoveMap& map() const { return map_; }
  bool is_ban() const { return mode_ == Mode::ban; }

  /// Where a path leads afterwards. One that goes through a symlink still does, if it can.
  std::string after(std::string_view path) const;
  /// True for a source and all that lies in it.
  bool concerns(std::string_view path) const;

  /// The directories that stay in place but lose all they hold, and so go. Sorted.
  const std::vector<std::string>& emptied() const { return emptied_; }
  bool is_emptied(std::string_view directory) const;

 private:
  void find_emptied();

  MoveMap map_;
  Mode mode_;
  std::vector<std::string> emptied_;
};

}  // namespace rewright::rules::move
