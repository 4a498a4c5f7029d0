#include "lang/java/members.h"

#include "lang/imports/bindings.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {
namespace {

using syntax::no_node;
using syntax::NodeId;

Member::Kind kind_of_member(std::string_view node) {
  if (is_among(node, "field_declaration constant_declaration")) return Member::Kind::field;
  if (is_among(node, "method_declaration annotation_type_element_declaration"))
    return Member::Kind::method;
  if (node.ends_with("constructor_declaration")) return Member::Kind::constructor;
  return node == "enum_constant" ? Member::Kind::enum_constant : Member::Kind::type;
}

}  // namespace

std::vector<Member> members_in(const syntax::Document& file) {
  std::vector<Member> members;
  if (file.tree() == nullptr) return members;
  const syntax::Tree& tree = *file.tree();
  const auto text_of = [&](NodeId node) {
    return node == no_node ? "" : tree[node].span().of(file.text());
  };
  for (NodeId name = 1; name < tree.nodes.size(); ++name) {
    if (tree.field_name(name) != "name") continue;
    NodeId declaration = tree[name].parent;
    if (tree.kind_name(declaration) == "variable_declarator")
      declaration = tree[declaration].parent;
    NodeId body = tree[declaration].parent;
    if (body != no_node && tree.kind_name(body) == "enum_body_declarations")
      body = tree[body].parent;
    if (body == no_node ||
        !is_among(tree.kind_name(body), "class_body interface_body enum_body annotation_type_body"))
      continue;
    const std::string_view modifiers =
        tree.kind_name(declaration + 1) == "modifiers" ? text_of(declaration + 1) : "";
    const auto has = [&](std::string_view word) { return !find_word(modifiers, word).empty(); };
    const Member::Kind kind = kind_of_member(tree.kind_name(declaration));
    const bool is_in_interface =
        is_among(tree.kind_name(body), "interface_body annotation_type_body");
    const bool is_constant =
        kind == Member::Kind::enum_constant || (is_in_interface && kind == Member::Kind::field);
    const NodeId type = tree[body].parent;
    members.push_back(
        {kind, std::string(text_of(name)), tree[name].span(), tree[body].span(),
         std::string(tree.kind_name(type) == "enum_constant" ? ""
                                                             : text_of(tree.child(type, "name"))),
         has("static") || is_constant || kind == Member::Kind::type,
         !is_in_interface && !is_constant && !has("public") && !has("private") &&
             !(kind == Member::Kind::constructor && tree.kind_name(body) == "enum_body"),
         has("protected")});
  }
  return members;
}

}  // namespace rewright::lang::java
