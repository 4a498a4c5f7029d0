#include "lang/javascript/variables.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using syntax::no_node;
using syntax::NodeId;
using syntax::Tree;

bool names_variable(const Tree& tree, NodeId node, std::string_view name) {
  if (!is_among(tree.kind_name(node),
                "identifier type_identifier shorthand_property_identifier "
                "shorthand_property_identifier_pattern")) {
    return false;
  }
  const NodeId parent = tree[node].parent;
  const std::string_view around = tree.kind_name(parent);
  const std::string_view field = tree.field_name(node);
  if (around == "import_specifier")
    return field == "alias" || tree.child(parent, "alias") == no_node;
  if (around == "export_specifier")
    return field == "name" && tree.child(tree[tree[parent].parent].parent, "source") == no_node;
  // `<total>` is an element of HTML.
  if (around.starts_with("jsx_") && field == "name") return !is_lower(name[0]);
  return around != "namespace_export" &&
         !(field == "name" &&
           is_among(
               around,
               "nested_type_identifier index_signature required_parameter optional_parameter"));
}

bool is_in_decorator(const Tree& tree, NodeId node, NodeId parameters) {
  for (; parameters < node && node < tree[parameters].after; node = tree[node].parent) {
    if (tree.kind_name(node) == "decorator") return true;
  }
  return false;
}

/// A parameter hides no type and nothing in its decorators, and a type parameter no value.
bool can_explain(const Tree& tree, NodeId declaration, NodeId use) {
  const std::string_view declarer = tree.kind_name(tree[declaration].parent);
  if (declarer.ends_with("_parameter") &&
      is_in_decorator(tree, use, tree[tree[declaration].parent].parent))
    return false;
  if (declarer.starts_with("import") || declarer.starts_with("namespace") ||
      is_among(
          declarer,
          "class class_declaration abstract_class_declaration enum_declaration internal_module") ||
      is_among(tree.kind_name(tree[use].parent), "export_specifier export_statement")) {
    return true;
  }
  return (tree.kind_name(declaration) == "type_identifier") ==
         (tree.kind_name(use) == "type_identifier");
}

}  // namespace

const BindingRules& binding_rules() {
  static constexpr BindingRules rules{
      .declarations =
          "variable_declarator.name function_declaration.name generator_function_declaration.name "
          "function_signature.name function_expression.name generator_function.name class.name "
          "class_declaration.name abstract_class_declaration.name interface_declaration.name "
          "type_alias_declaration.name enum_declaration.name internal_module.name "
          "type_parameter.name mapped_type_clause.name formal_parameters "
          "required_parameter.pattern optional_parameter.pattern arrow_function.parameter "
          "catch_clause.parameter for_in_statement.left import_specifier import_clause "
          "namespace_import import_require_clause",
      .patterns =
          "array_pattern object_pattern rest_pattern pair_pattern.value assignment_pattern.left "
          "object_assignment_pattern.left",
      .scopes =
          "statement_block switch_body for_statement for_in_statement catch_clause arrow_function "
          "function_declaration function_expression generator_function_declaration "
          "generator_function method_definition function_signature method_signature function_type "
          "abstract_method_signature constructor_type construct_signature call_signature "
          "index_signature class class_declaration abstract_class_declaration "
          "interface_declaration type_alias_declaration",
      .self_named = "function_expression generator_function class",
      .hoisted = "variable_declaration",
      .functions =
          "arrow_function function_declaration function_expression generator_function_declaration "
          "generator_function method_definition internal_module module"};
  return rules;
}

std::vector<Variable> variables_named(const syntax::Document& document, std::string_view name) {
  const Tree& tree = *document.tree();
  std::vector<Span> places = find_word(document.text(), name);
  std::erase_if(places, [&](Span place) {
    const NodeId node = tree.covering(place);
    return tree[node].span() != place || !names_variable(tree, node, name);
  });
  std::vector<Variable> all;
  std::vector<Variable> declarations;
  for (const Binding& binding : find_bindings(document, binding_rules(), places)) {
    const Variable& variable = all.emplace_back(
        Variable{tree.covering(binding.span), binding.span, binding.declares, binding.scope});
    if (binding.declares) declarations.push_back(variable);
  }
  for (Variable& use : all) {
    for (const Variable& declaration : declarations) {
      if (!use.declares && declaration.scope.contains(use.span) &&
          (use.scope.empty() || declaration.scope.size() < use.scope.size()) &&
          can_explain(tree, declaration.node, use.node)) {
        use.scope = declaration.scope;
      }
    }
  }
  return all;
}

}  // namespace rewright::lang::javascript
