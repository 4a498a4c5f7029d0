#pragma once

#include <cassert>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lang/python/family.h"
#include "lang/python/index/codebase.h"
#include "lang/python/index/dotted.h"
#include "rewright/lang/file_imports.h"

namespace rewright::lang::python {

namespace dotted = index::dotted;

/// One dotted name that changes.
struct Rename {
  std::string from;
  std::optional<std::string> to;  ///< Nothing for a ban, or for a module that loses its name.
  std::string needed_import;      ///< What makes `to` reachable; empty for a built-in.
  std::vector<std::string> identities;
  index::Meanings owners;  ///< What the parent of `from` means.
  bool is_module = false;
  bool is_member = false;      ///< Of a class.
  bool is_file_moved = false;  ///< It comes from `move`.
  bool keeps_parent = false;   ///< Only the last part changes, beyond what other renames do.
  Identities mixins;           ///< The classes that some heir of an owner has beside it.
  std::string taken_at;        ///< Where a relative of the owner has the new name already.
  /// The import that the rule gives for it, which is added after the rule's edits.
  std::optional<Imported> binding;
  std::string spelling;  ///< How `to` is written through `binding`.
  bool keeps_imports = false;
  bool moves_definition = false;

  std::string_view new_leaf() const {
    assert(to);
    return dotted::last(*to);
  }
};

/// The words that a function must hold for the renames to bear on it.
index::NameSet focus_of(const std::vector<Rename>& renames);

/// What a name turned out to be.
struct Resolution {
  const Rename* rename = nullptr;
  std::string doubt;  ///< When set, it only may be that, for this reason.

  bool is_certain() const { return rename != nullptr && doubt.empty(); }
};

/// The renames of one rule, which act at once.
class Renames {
 public:
  explicit Renames(std::vector<Rename> renames);
  Renames(const Renames&) = delete;
  Renames& operator=(const Renames&) = delete;

  const std::vector<Rename>& all() const { return all_; }
  const index::NameSet& leaves() const { return leaves_; }
  std::vector<const Rename*> ending_in(std::string_view leaf) const;
  /// One thing may go by several names, and `written` chooses among them.
  const Rename* of(std::string_view identity, std::string_view written = {}) const;

  /// Judges the places where `name` was found. `written` is the chain that led there.
  Resolution judge(const index::Codebase& codebase, const index::Module& context,
                   const index::Members& members, std::string_view name,
                   std::string_view written) const;

 private:
  Resolution judge_one(const index::Codebase& codebase, const index::Module& context,
                       const index::Member& member, std::string_view name,
                       std::string_view written) const;

  std::vector<Rename> all_;
  index::NameSet leaves_;
  std::multimap<std::string_view, const Rename*> by_identity_;
  std::multimap<std::string_view, const Rename*> by_leaf_;
};

}  // namespace rewright::lang::python
