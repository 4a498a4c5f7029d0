#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lang/javascript/exports.h"
#include "rewright/syntax/tree.h"

namespace rewright::lang::javascript {

/// A name that one module exports.
struct ExportName {
  Modules modules;  ///< The module, with its declaration file; or a package.
  std::string name;
};

/// A place where a script names an export. The variables that it binds are not among these.
struct ExportUse {
  enum class Kind : uint8_t {
    binding,     ///< `import { total }`, `const { total } = require()`
    reexport,    ///< `export { total } from`
    member,      ///< `cart.total`, `cart["total"]`
    definition,  ///< `export function total`, `export { total }`, `exports.total`
    doubtful,    ///< A member or key of what may be the module.
  };

  Kind kind = Kind::member;
  syntax::NodeId node = 0;
  Span span;
  /// The string that names the module, if the same statement or expression has it.
  syntax::NodeId source = syntax::no_node;
};

/// In order. The document has a tree, and the path of the file that it lies in.
std::vector<ExportUse> uses_of(const ExportName& wanted, const syntax::Document& script,
                               const Exports& exports);

}  // namespace rewright::lang::javascript
