#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/lang/imports.h"
#include "rewright/text/edit.h"

namespace rewright::lang {

class ModuleSystem;

/// False when no edit can lie in an import. It neither lexes nor parses.
bool may_touch_import(const syntax::Document& before, const EditSet& edits);

struct BrokenImport {
  Span span;  ///< In the edited document.
  std::string message;
};

/// Finds the imports that edits have broken. It reads the trees only on need, and they must outlive
/// it. Threads may share it.
class ImportCheck {
 public:
  ImportCheck(const finder::TreeView& old_tree, const finder::TreeView& new_tree);

  /// The imports, in statements that an edit touched, that led to something in the old tree and
  /// lead to nothing in the new. Each document has its path in its own tree.
  std::vector<BrokenImport> broken_imports(const syntax::Document& before, const EditSet& edits,
                                           const syntax::Document& after) const;

 private:
  struct Resolvers {
    std::unique_ptr<const ImportResolver> before;
    std::unique_ptr<const ImportResolver> after;
  };

  std::map<const ModuleSystem*, Resolvers> resolvers_;
};

}  // namespace rewright::lang
