#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// One item of an import statement as it will be.
struct PlannedItem {
  std::string origin;    ///< What follows `from`, with its dots; empty for a plain `import`.
  std::string absolute;  ///< The full name of what it imports.
  std::string name;      ///< What follows `import`.
  std::string local;     ///< What the file calls it: a variable, or the path of a plain import.
  bool is_renamed = false;
  bool is_dropped = false;
  const Rename* rename = nullptr;  ///< The one that has redirected it.

  std::string text() const { return local == name ? name : name + " as " + local; }
};

struct PlannedStatement {
  std::string origin;
  std::vector<std::string> added;  ///< Whole statements that follow it.
};

/// The imports of one piece of code, side by side with its Module's lists.
struct ImportPlan {
  std::vector<PlannedStatement> statements;
  std::vector<PlannedItem> items;
  std::set<std::string> leading;  ///< Statements that go before all of a sample.
};

/// Works out where each import has to point, and reports those that cannot follow. Every item
/// still binds the name that it did.
ImportPlan plan_imports(const Migration& migration, const Snippet& snippet);

/// Makes the edits that turn the imports into the plan.
void write_imports(const Snippet& snippet, const ImportPlan& plan);

}  // namespace rewright::lang::python
