#pragma once

#include "lang/javascript/project.h"
#include "rewright/lang/move_follower.h"

namespace rewright::lang::javascript {

/// A project before and after the moves of one rule. Afterwards its manifests are mended, so a new
/// specifier can be tried as the compiler will try it.
struct MovedProject {
  MovedProject(const finder::TreeView& tree, std::vector<finder::Move> all_moves);

  /// Whether `new_files` has the place of each of `old_files`, and starts as that does.
  bool has_arrived(const std::vector<std::string>& old_files,
                   const std::vector<std::string>& new_files) const;
  void mend_manifest(const syntax::Document& manifest, Repairs& repairs) const;
  /// What a file's new place changes about how it is built or loaded.
  void check_place(std::string_view file, std::vector<finder::PathFinding>& findings) const;

  finder::MoveMap moves;
  PresentTree old_tree;
  MovedTree new_tree;
  Project before;
  Project after;
};

}  // namespace rewright::lang::javascript
