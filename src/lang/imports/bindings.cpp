#include "lang/imports/bindings.h"

#include <fmt/format.h>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {
namespace {

using syntax::no_node;
using syntax::NodeId;
using syntax::Tree;

bool stands_in(const Tree& tree, NodeId node, std::string_view places) {
  if (tree[node].parent == no_node) return false;
  const std::string_view parent = tree.kind_name(tree[node].parent);
  return is_among(parent, places) ||
         is_among(fmt::format("{}.{}", parent, tree.field_name(node)), places);
}

/// The nearest of `kinds` from `node` upwards, or the root.
NodeId enclosing(const Tree& tree, NodeId node, std::string_view kinds) {
  while (node != 0 && !is_among(tree.kind_name(node), kinds)) node = tree[node].parent;
  return node;
}

Span scope_of(const Tree& tree, NodeId name, const BindingRules& rules, Span file) {
  const NodeId declaration = tree[name].parent;
  if (declaration == 0) return file;
  if (is_among(tree.kind_name(declaration), rules.self_named)) return tree[declaration].span();
  const NodeId statement = tree[declaration].parent;
  // A function's own name belongs to the scope around it.
  const bool is_own_name = tree.field_name(name) == "name";
  const NodeId scope = enclosing(
      tree, is_own_name ? statement : declaration,
      is_among(tree.kind_name(statement), rules.hoisted) ? rules.functions : rules.scopes);
  if (scope == 0) return file;
  const NodeId body = tree.child(scope, "body");
  if (statement == body && is_among(tree.kind_name(scope), rules.member_owners)) return {};
  if (!is_among(tree.kind_name(declaration), rules.sequential)) return tree[scope].span();
  // A parameter hides nothing in the types beside it.
  if (!tree.kind_name(declaration).ends_with("parameter_declaration")) {
    return {tree[declaration].end, tree[scope].end};
  }
  return body == no_node ? Span() : tree[body].span();
}

}  // namespace

std::vector<Binding> find_bindings(const syntax::Document& document, const BindingRules& rules,
                                   const std::vector<Span>& mentions) {
  std::vector<Binding> bindings;
  const Tree* tree = mentions.empty() ? nullptr : document.tree();
  if (tree == nullptr) return bindings;
  for (const Span mention : mentions) {
    NodeId node = tree->covering(mention);
    if (node == 0 || is_among(tree->kind_name(node),
                              "property_identifier field_identifier statement_identifier "
                              "label_name jsx_text")) {
      continue;
    }
    while (stands_in(*tree, node, rules.patterns)) node = (*tree)[node].parent;
    Binding binding{mention, stands_in(*tree, node, rules.declarations)};
    if (binding.declares)
      binding.scope = scope_of(*tree, node, rules, {0, document.text().size() + 1});
    bindings.push_back(binding);
  }
  return bindings;
}

}  // namespace rewright::lang
