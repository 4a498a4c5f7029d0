#pragma once

#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"

// A specifier is the string that names a module, as in `import x from "./x"`.
namespace rewright::lang::javascript {

/// The specifiers of `import`, `export ... from`, `require()` and `import()`, without their quotes.
std::vector<Span> specifiers_in(const syntax::Document& document);

bool is_relative(std::string_view specifier);

/// Whether Node, TypeScript or a bundler finds a file for a relative specifier in `importer`.
/// It must not lead out of the root.
bool leads_to_file(const finder::TreeView& tree, std::string_view importer,
                   std::string_view specifier);

}  // namespace rewright::lang::javascript
