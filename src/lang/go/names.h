#pragma once

#include <map>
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

/// The types of literals, as far as their file spells them out.
class LiteralTypes {
 public:
  explicit LiteralTypes(const syntax::Document& file) : file_(file) {}

  /// no_node where the file does not tell.
  syntax::NodeId of(syntax::NodeId braces);

 private:
  const syntax::Document& file_;
  std::map<std::string_view, std::vector<Binding>> declarations_;
};

/// Whether the rule for `internal` folders lets one package import another. Both are import paths.
bool may_import(std::string_view importer, std::string_view imported);

}  // namespace rewright::lang::go
