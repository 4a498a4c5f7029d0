#include "lang/java/members.h"

#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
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

std::string_view simple_name_of(std::string_view type) {
  if (type.ends_with(']')) return "[]";
  type = trim(type.substr(0, type.find('<')));
  return type == "var" ? "" : type.substr(type.rfind('.') + 1);
}

std::optional<size_t> arity_of(const syntax::Tree& tree, NodeId parameters) {
  if (parameters == no_node) return std::nullopt;
  size_t count = 0;
  for (const NodeId each : tree.children(parameters)) {
    if (tree.kind_name(each) == "spread_parameter") return std::nullopt;
    count += tree.kind_name(each) == "formal_parameter" ? 1 : 0;
  }
  return count;
}

}  // namespace

bool Member::may_be_at(const syntax::Tokens& tokens, size_t at) const {
  if (!arity || tokens[at + 1] != "(" || tokens.all[at + 1].partner == syntax::Token::none)
    return true;
  size_t count = tokens[at + 2] == ")" ? 0 : 1;
  for (size_t each = at + 2; each < tokens.all[at + 1].partner; ++each) {
    const size_t partner = tokens.all[each].partner;
    // It may open type arguments, whose commas do not count.
    if (tokens[each] == "<" && partner == syntax::Token::none) return true;
    if (partner != syntax::Token::none && partner > each) each = partner;
    count += tokens[each] == "," ? 1 : 0;
  }
  return count == *arity;
}

bool may_declare_for_package(std::string_view text, std::string_view name) {
  return std::ranges::any_of(find_word(text, name), [&](Span word) {
    const std::string_view before = trim_right(text.substr(0, word.begin));
    const std::string_view line = trim(Span{line_begin(text, word.begin), word.begin}.of(text));
    const char last = byte_at(before, before.size() - 1);
    const bool is_alone = line.find_first_of("{;") == line.npos;
    return (is_name_byte(last) || is_one_of(last, ">],/")) &&
           !(is_alone && is_among(line.substr(0, line.find(' ')), "* // public private return"));
  });
}

std::vector<Variables::Declaration> Variables::declarations_of(std::string_view written) const {
  const syntax::Tree& tree = *file_.tree();
  std::vector<Declaration> found;
  for (const Span word : find_word(file_.text(), written)) {
    const NodeId name = tree.covering(word);
    if (tree.kind_name(name) != "identifier") continue;
    NodeId declaration = tree[name].parent;
    const std::string_view kind = tree.kind_name(declaration);
    const bool is_inferred =
        is_among(kind, "inferred_parameters type_pattern record_pattern_component") ||
        (kind == "lambda_expression" && tree.field_name(name) == "parameters");
    if (!is_inferred &&
        (tree.field_name(name) != "name" ||
         !is_among(kind,
                   "variable_declarator formal_parameter catch_formal_parameter resource "
                   "enhanced_for_statement instanceof_expression")))
      continue;
    const bool has_brackets = tree.child(declaration, "dimensions") != no_node;
    if (kind == "variable_declarator") declaration = tree[declaration].parent;
    NodeId scope = declaration;
    while (scope != 0 &&
           !is_among(tree.kind_name(scope),
                     "block class_body interface_body enum_body constructor_body switch_block "
                     "method_declaration constructor_declaration record_declaration catch_clause "
                     "lambda_expression for_statement enhanced_for_statement "
                     "try_with_resources_statement"))
      scope = tree[scope].parent;
    const bool is_local = tree.kind_name(declaration) == "local_variable_declaration";
    const Span span{is_local ? word.begin : tree[scope].begin, tree[scope].end};
    const NodeId type = tree.child(declaration, "type");
    found.push_back({span, has_brackets      ? "[]"
                           : type == no_node ? ""
                                             : simple_name_of(tree[type].span().of(file_.text()))});
  }
  std::ranges::stable_sort(found, {}, [](const Declaration& one) { return one.scope.begin; });
  return found;
}

std::optional<std::string_view> Variables::type_at(Span use) const {
  if (file_.tree() == nullptr) return std::nullopt;
  const auto [entry, is_new] = by_name_.try_emplace(use.of(file_.text()));
  std::vector<Declaration>& all = entry->second;
  if (is_new) all = declarations_of(entry->first);
  // Scopes nest, so the narrowest is the last to start.
  auto next = std::ranges::partition_point(
      all, [&](const Declaration& one) { return one.scope.begin <= use.begin; });
  while (next != all.begin()) {
    if ((--next)->scope.contains(use)) return next->type;
  }
  return std::nullopt;
}

std::string_view Variables::receiver_type(Span member) const {
  const syntax::Tokens& tokens = file_.tokens();
  const size_t at = tokens.index_at(member.begin) - 2;
  const std::string_view receiver = tokens[at];
  if (!is_name_byte(byte_at(receiver, 0))) return {};
  if (tokens[at - 1] != ".") {
    if (const auto type = type_at(tokens.all[at].span())) return *type;
  }
  return is_upper(receiver[0]) && std::ranges::any_of(receiver, is_lower) ? receiver : "";
}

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
    const NodeId parameters = tree.child(declaration, "parameters");
    members.push_back(
        {kind, std::string(text_of(name)), tree[name].span(), tree[body].span(),
         std::string(tree.kind_name(type) == "enum_constant" ? ""
                                                             : text_of(tree.child(type, "name"))),
         has("static") || is_constant || kind == Member::Kind::type,
         !is_in_interface && !is_constant && !has("public") && !has("private") &&
             !(kind == Member::Kind::constructor && tree.kind_name(body) == "enum_body"),
         has("protected"), arity_of(tree, parameters)});
    for (const NodeId each :
         parameters != no_node ? tree.children(parameters) : std::vector<NodeId>()) {
      const std::string_view whole = text_of(each);
      members.back()
          .parameter_types
          .append(tree.kind_name(each) == "spread_parameter" ? whole.substr(0, whole.rfind('.'))
                                                             : text_of(tree.child(each, "type")))
          .append(" ");
    }
  }
  return members;
}

std::vector<Span> scopes_of_inner_type(const syntax::Document& file, std::string_view name) {
  if (file.tree() == nullptr) return {{0, file.text().size()}};
  const syntax::Tree& tree = *file.tree();
  std::vector<Span> scopes;
  for (const Span word : find_word(file.text(), name)) {
    const NodeId node = tree.covering(word);
    const NodeId type = tree[node].parent;
    if (tree.field_name(node) != "name" || tree[type].parent == 0 ||
        kind_of_member(tree.kind_name(type)) != Member::Kind::type ||
        !tree.kind_name(type).ends_with("_declaration"))
      continue;
    NodeId scope = tree[type].parent;
    const bool is_local =
        is_among(tree.kind_name(scope), "block constructor_body switch_block_statement_group");
    // An enum's constants and a record's components see the members too.
    const NodeId outer = tree[scope].parent;
    if (tree.kind_name(outer) == "record_declaration")
      scopes.push_back(tree[tree.child(outer, "parameters")].span());
    if (tree.kind_name(outer) == "enum_body") scope = outer;
    scopes.push_back({tree[is_local ? type : scope].begin, tree[scope].end});
  }
  return scopes;
}

std::string signatures_in(const syntax::Document& file) {
  const syntax::Tokens& tokens = file.tokens();
  std::string outline;
  // Whether the declaration has had its parameters, and is no type with a list of components.
  bool is_method = false;
  bool is_type = false;
  size_t parameters_end = 0;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    const std::string_view token = tokens[at];
    outline.append(tokens.touches_previous(at) ? "" : " ").append(token);
    if (is_one_of(token[0], "ceir")) is_type |= is_among(token, "class enum interface record");
    is_method |= token == ")";
    // An annotation's array is no body.
    if (token == "(" && tokens.all[at].partner != syntax::Token::none)
      parameters_end = std::max<size_t>(parameters_end, is_type ? tokens.all[at].partner : 0);
    if (at < parameters_end) continue;
    if (!is_one_of(token[0], "{};")) continue;
    if (token == "{" && is_method && !is_type && tokens.all[at].partner != syntax::Token::none)
      at = tokens.all[at].partner - 1;
    is_method = is_type = false;
  }
  return outline;
}

}  // namespace rewright::lang::java
