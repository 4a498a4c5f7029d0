#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "lang/python/index/meaning.h"
#include "lang/python/index/module_table.h"
#include "lang/python/index/name_set.h"
#include "lang/python/index/statement_trees.h"
#include "rewright/finder/tree_rule.h"

namespace rewright::lang::python::index {

/// Reads a module, a script or a notebook's code. Functions without a word of `focus` are skipped.
std::shared_ptr<const Module> read_file(std::string_view path, std::string_view text,
                                        const NameSet& focus, StatementTrees* trees = nullptr);

/// The tree's modules, each parsed only when asked for, and once while there is room. Threads may
/// share it.
class ModuleCache {
 public:
  ModuleCache(const finder::TreeView& tree, std::shared_ptr<const ModuleTable> modules,
              NameSet focus);

  const ModuleTable& modules() const { return *modules_; }
  /// Null for a directory without `__init__.py`.
  const Module* at_stem(std::string_view stem) const;
  /// Null for a file that cannot be read.
  std::shared_ptr<const Module> at_path(std::string_view path) const;
  std::shared_ptr<const Module> file(std::string_view path, std::string_view text,
                                     const NameSet& also) const;

 private:
  struct Entry {
    std::once_flag is_read;
    std::atomic<bool> is_kept = false;  ///< Or about to be.
    std::shared_ptr<const Module> module;
  };

  Entry& entry(std::string_view path) const;

  const finder::TreeView& tree_;
  std::shared_ptr<const ModuleTable> modules_;
  NameSet focus_;
  StatementTrees* trees_;  ///< May be null.
  mutable std::atomic<size_t> bytes_of_files_ = 0;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace rewright::lang::python::index
