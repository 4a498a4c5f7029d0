#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lang/python/index/module_cache.h"
#include "lang/python/index/module_table.h"
#include "lang/python/index/name_set.h"

namespace rewright::lang::python::index {

/// Resolves names across the tree's Python files, which are read on first need. Threads may share
/// it.
class Codebase {
 public:
  /// Only functions that hold a word of `focus` are parsed. `tree` must outlive it.
  Codebase(const finder::TreeView& tree, std::shared_ptr<const ModuleTable> modules, NameSet focus);

  /// The file, with every function that holds one of the codebase's focus words or of `also`.
  std::shared_ptr<const Module> file(std::string_view path, std::string_view text,
                                     const NameSet& also = {}) const;
  /// A piece of code that the file `path` shows.
  std::shared_ptr<Module> sample(std::string_view path, std::string_view text) const;

  /// What a user may mean by a dotted name, which includes something outside the tree.
  Meanings named(std::string_view dotted) const;
  /// What a dotted name means in a string or comment of `context`. With `uses_bindings`, its
  /// first part may be one of that module's own names.
  Meanings mentioned(const Module& context, std::string_view dotted, bool uses_bindings) const;
  /// What the first `parts` of a reference mean.
  Meanings meanings(const Module& module, const Reference& reference, size_t parts) const;
  /// The module that the first `parts` of an import's path name.
  Meaning imported(const Module& module, const ImportStatement& statement,
                   const std::vector<Span>& path, size_t parts) const;

  /// Where each owner has `name`. An empty identity as the owner stands for the import path.
  Members members(const Module& context, const Meanings& owners, std::string_view name) const;
  /// Where a name that `module` does not bind comes from.
  Members free_name(const Module& module, std::string_view name) const;
  Meanings values(const Module& context, const Members& members) const;
  /// Whether a type, or an instance's, is `base` or inherits from it.
  bool derives(const Meaning& type, std::string_view base) const;
  /// The class and its ancestors, in the order in which Python looks for a member.
  Meanings resolution_order(const Meaning& type) const;

 private:
  ModuleCache cache_;
};

}  // namespace rewright::lang::python::index
