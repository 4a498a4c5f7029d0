#pragma once

#include <string_view>
#include <vector>

#include "lang/imports/bindings.h"
#include "rewright/syntax/tree.h"

namespace rewright::lang::javascript {

const BindingRules& binding_rules();

/// One place where a name is declared or used, as a value or a type. Members and keys are none.
struct Variable {
  syntax::NodeId node = 0;
  Span span;
  bool declares = false;
  Span scope;  ///< Of its declaration, which it may be itself. Empty for a global.
};

/// In order. The document has a tree.
std::vector<Variable> variables_named(const syntax::Document& document, std::string_view name);

/// The scope of what is declared at the top of a file.
inline Span file_scope(const syntax::Document& document) { return {0, document.text().size() + 1}; }

}  // namespace rewright::lang::javascript
