#pragma once

#include <memory>
#include <string_view>

#include "lang/python/index/module.h"
#include "lang/python/index/name_set.h"
#include "lang/python/index/name_tree.h"
#include "lang/python/index/statement_trees.h"

namespace rewright::lang::python::index {

/// Reads Python source. With a focus, functions that hold none of its words are skipped, and
/// `trees` may save parsing.
std::shared_ptr<Module> read_module(std::string_view text, const NameSet* focus,
                                    StatementTrees* trees = nullptr);

/// False when it has no `import *`, which is told without parsing.
bool may_import_star(std::string_view text);

/// A `global` or `nonlocal` name.
struct Declaration {
  Id reference = 0;
  bool is_global = false;
};

/// Makes the module's variables, and ties each reference to its own.
void bind_variables(Module& module, const std::vector<Declaration>& declarations);

/// Adds the import statement at `node`, and a reference for each name that it binds.
void add_import(Module& module, const NameTree& tree, Id node, Id scope, size_t block_size);

}  // namespace rewright::lang::python::index
