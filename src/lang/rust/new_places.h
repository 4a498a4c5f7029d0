#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "lang/moves/moved_tree.h"
#include "lang/rust/crates.h"
#include "lang/rust/privacy.h"
#include "rewright/finder/move_map.h"

namespace rewright::lang::rust {

/// Where moves put each module in its crate. A folder that has no module gets a new `mod.rs`.
class NewPlaces {
 public:
  /// Adds the new files and the findings to `work`.
  NewPlaces(const Crates& crates, const finder::MoveMap& moves, const finder::TreeView& tree,
            finder::TreeWork& work);

  const Module* parent_of(const Module& module) const;
  const std::string& name_of(const Module& module) const;
  bool changes_parent(const Module& module) const { return parent_of(module) != module.parent; }
  std::string folder_after(const Module& module) const;
  bool is_within(const Module& module, const Module& outer) const;
  /// The names from `outer` down to `module`, which lies within it, each after a `::`.
  std::string way_down(const Module& outer, const Module& module) const;
  /// The first module on the way to `module` that `user` may not name, or null.
  const Module* hidden_from(const Module& user, const Module& module) const;
  /// Of a module that `user` lies in today and no longer will; else null.
  const Privacy* lost_to(const Module& user, const Module& module) const;

  /// Whether `user` surely comes after the macro both today and afterwards, or at neither time.
  bool keeps_sight_of(MacroHome home, const Module& user) const;
  /// The children beside whose `mod` a new one may go, by name. One that lends macros must stay
  /// before it.
  std::vector<const Module*> neighbours_in(const Module& module) const;

  const Signatures& signatures() const { return signatures_; }

  /// The `mod` declarations that a file gains, each with its module's name.
  std::vector<std::pair<std::string, std::string>> arrivals_in(const Module& module) const;
  /// The modules that are new, or change their name or their parent, by their new names.
  const std::multimap<std::string, const Module*, std::less<>>& changed() const { return changed_; }
  const std::set<std::string, std::less<>>& old_names() const { return old_names_; }

 private:
  struct Place {
    const Module* parent = nullptr;
    std::string name;
    std::string declaration;  ///< Under a new parent.
  };

  void add_new_files(finder::TreeWork& work) const;
  /// Returns why it cannot, or nothing.
  std::string place(const Module& module, const finder::TreeView& tree);
  /// The same for a crate's root, which moves to `file`.
  std::string check_root(const Module& module, const std::string& file) const;
  /// The root of a crate that shares the file of the new parent, and lacked the module; or null.
  const Module* crate_that_gains(const Module& module, const Module& parent) const;
  /// Gives its `mod` the `#[cfg]` of each module that it leaves. Returns a module, left or entered,
  /// that changes its builds all the same; or null.
  const Module* pass_gates(const Module& module);
  /// Nothing when it depends on where a new `mod` goes.
  std::optional<bool> sees(const Module& user, MacroHome home, bool is_after) const;
  const Module* owner_of(const std::string& folder, const Module& newcomer);

  const Crates& crates_;
  const finder::MoveMap& moves_;
  PresentTree files_;
  MovedTree new_files_;
  bool moves_manifest_ = false;
  Signatures signatures_;
  std::map<const Module*, Place> places_;
  std::deque<Module> created_;
  std::multimap<std::string, const Module*, std::less<>> changed_;
  std::map<const Module*, Privacy> left_;         ///< Those that a module leaves.
  std::set<std::string, std::less<>> old_names_;  ///< Of those that change.
};

}  // namespace rewright::lang::rust
