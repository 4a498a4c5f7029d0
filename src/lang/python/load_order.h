#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lang/python/index/module_table.h"
#include "rewright/finder/tree_rule.h"
#include "rewright/lang/file_imports.h"

namespace rewright::lang::python {

/// What `module`, with any dots before it, means in an import of `importer`.
std::optional<std::string> stem_named(std::string_view module, const std::string& importer,
                                      const index::ModuleTable& modules);

/// Which files run when one is imported. Imports in functions and under a condition do not count.
class LoadOrder {
 public:
  using Files = std::set<std::string>;

  /// Both outlive this.
  LoadOrder(const finder::TreeView& tree, const index::ModuleTable& modules)
      : tree_(tree), modules_(modules) {}

  /// What one import of `importer` runs or needs: its module, and the packages that are not loading
  /// already.
  Files run_by(const std::string& importer, const Imported& item) const;
  const Files& imported_by(const std::string& file);
  /// `files`, and all that they run in turn.
  Files closure_of(Files files);

 private:
  const finder::TreeView& tree_;
  const index::ModuleTable& modules_;
  std::map<std::string, Files> imports_;
};

}  // namespace rewright::lang::python
