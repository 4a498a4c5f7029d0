#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/imports/bindings.h"
#include "rewright/syntax/tree.h"

namespace rewright::lang::go {

const BindingRules& binding_rules();

/// The name that a package has by custom: `yaml` for `example.org/go-yaml.v3`, `rand` for
/// `math/rand/v2`.
std::string usual_name(std::string_view path);
/// Such as `v2`.
bool is_version(std::string_view part);
bool is_identifier(std::string_view name);
/// The name in a file's `package` clause. Empty without one.
Span package_clause(const syntax::Document& file);

/// Where `name` stands on its own, outside imports. The scope of a use is that of its declaration,
/// and empty when the file has none.
std::vector<Binding> names_in(const syntax::Document& file, std::string_view name);
/// Whether it is, or may mean, something of the package as a whole.
bool is_package_level(const Binding& binding, const syntax::Document& file);

/// The type of the literal whose braces are that node, as far as the file spells it out; else
/// no_node.
syntax::NodeId type_of_literal(const syntax::Document& file, syntax::NodeId braces);

/// Whether the rule for `internal` folders lets one package import another. Both are import paths.
bool may_import(std::string_view importer, std::string_view imported);

}  // namespace rewright::lang::go
