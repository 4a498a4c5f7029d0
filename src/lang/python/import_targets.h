#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lang/python/index/module_cache.h"
#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

/// Tells whether what an import asks for exists. Threads may share it.
class ImportTargets {
 public:
  explicit ImportTargets(const TreeView& tree);

  /// Appends the statement's modules and names.
  void add_imports(const index::Module& importer, const index::ImportStatement& statement,
                   std::vector<Import>& imports) const;

 private:
  /// Where a module's name leads.
  struct Location {
    Import::Target target = Import::Target::unknown;
    std::string stem;     ///< Of one that is found.
    std::string package;  ///< See Import::package.
  };

  Location locate(const index::Module& importer, size_t dots, std::string_view name) const;
  Location locate_absolute(std::string_view importer, std::string_view name) const;
  Location locate_below(std::string stem, std::string_view name) const;
  Location locate_star(const index::Module& importer,
                       const index::ImportStatement& statement) const;
  bool is_module_without_source(const std::string& stem) const;
  Import::Target find_name(const std::string& stem, std::string_view name) const;
  bool defines(const index::Module& module, std::string_view name) const;
  std::vector<std::shared_ptr<const index::Module>> files_at(const std::string& stem) const;

  const TreeView& tree_;
  index::ModuleCache cache_;
};

}  // namespace rewright::lang::python
