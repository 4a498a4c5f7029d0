#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lang/python/import_plan.h"

namespace rewright::lang::python {

/// Keeps the names that a piece of code binds by import in step with what it uses.
class LocalNames {
 public:
  LocalNames(const Migration& migration, const Snippet& snippet,
             const std::vector<Snippet>& samples, NewNames& new_names);

  /// Lets an import and its uses take the new name, unless the old one has to stay.
  void rename_variables();
  /// How to write the new name in place of `use`, which no longer counts as one. Adds the import
  /// that this needs. Nothing when a name is in the way or there is no import to stand beside.
  std::optional<std::string> reach(const Rename& rename, Id use);
  /// Drops the imports that lost their last use, and makes the edits.
  void finish();

 private:
  using Items = std::vector<Id>;

  /// Its import items, or none if anything else binds it too.
  Items imports_of(Id variable) const;
  bool is_plain(Id item) const;
  bool is_exported(Id variable) const;
  bool is_in_magic(std::string_view name) const;
  bool is_used_by_samples(Id variable) const;
  bool can_rename(Id variable, std::string_view name) const;
  void rename_imported(Id variable, const Items& items);
  bool is_bound_by(Id variable, const Imported& wanted) const;
  bool is_free_for(const Imported& wanted, const index::Reference& use) const;
  bool take_binding(Id variable, const Items& items);
  void keep_old_name(Id variable, const Items& items);

  std::optional<std::string> through_existing_import(const Rename& rename,
                                                     const index::Reference& use);
  std::optional<std::string> import_for(const Rename& rename, const index::Reference& use);
  std::optional<std::string> through_new_import(const Rename& rename, const index::Reference& use);
  bool is_free_for_import(std::string_view name, const index::Reference& use, Id statement) const;
  bool means_top_module(Id variable, std::string_view name) const;
  void add_statement(Id statement, const std::string& text);
  bool lost_its_uses(Id id, bool is_name_needed) const;
  void drop_unused(Id variable);

  const Migration& migration_;
  const Snippet& snippet_;
  const index::Module& module_;
  const std::vector<Snippet>& samples_;
  NewNames& new_names_;
  ImportPlan plan_;
  std::map<std::string, std::string_view, std::less<>> claimed_;  ///< New names, to old.
  std::set<Id> rewritten_uses_;
  std::set<Id> touched_variables_;
  std::set<Id> reused_items_;
  std::set<std::string, std::less<>> added_roots_;
  std::map<std::tuple<const Rename*, Id, std::string_view>, std::optional<std::string>> reached_;
  std::set<std::pair<Id, std::string>> added_to_blocks_;
  bool keeps_imports_ = false;
};

}  // namespace rewright::lang::python
