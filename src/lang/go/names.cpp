#include "lang/go/names.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::go {

bool is_version(std::string_view part) {
  return part.size() > 1 && part[0] == 'v' && skip_while(part, 1, is_digit) == part.size();
}

const BindingRules& binding_rules() {
  static constexpr BindingRules rules{
      .declarations =
          "function_declaration.name type_spec.name type_alias.name var_spec.name const_spec.name "
          "parameter_declaration.name variadic_parameter_declaration.name "
          "type_parameter_declaration.name short_var_declaration.left range_clause.left "
          "receive_statement.left type_switch_statement.alias",
      .patterns = "expression_list",
      .scopes =
          "block function_declaration method_declaration func_literal function_type method_elem "
          "if_statement for_statement expression_switch_statement type_switch_statement "
          "expression_case type_case default_case communication_case type_spec",
      .sequential =
          "var_spec const_spec short_var_declaration range_clause receive_statement "
          "parameter_declaration variadic_parameter_declaration"};
  return rules;
}

std::string usual_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (is_version(name) && name != "v1" && name != path) name = file_name(parent_path(path));
  if (name.starts_with("go-")) name.remove_prefix(3);
  return std::string(name.substr(0, skip_while(name, 0, is_name_byte)));
}

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_name_byte) &&
         name != "_" && !syntax::is_keyword(syntax::language_named("go"), name);
}

Span package_clause(const syntax::Document& file) {
  const std::string_view text = file.text();
  size_t at = skip_while(text, 0, is_space);
  while (const syntax::Region* comment = file.region_at(at))
    at = skip_while(text, comment->span.end, is_space);
  constexpr std::string_view keyword = "package";
  if (!text.substr(at).starts_with(keyword)) return {};
  const size_t name = skip_while(text, at + keyword.size(), is_space);
  return {name, skip_while(text, name, is_name_byte)};
}

std::vector<Binding> names_in(const syntax::Document& file, std::string_view name) {
  std::vector<Span> places = find_word(file.text(), name);
  std::erase_if(places, [&](Span place) {
    const std::string_view before = file.text().substr(0, place.begin);
    return (before.ends_with('.') && !before.ends_with("...")) ||
           file.region_at(place.begin) != nullptr;
  });
  const syntax::Tree* tree = places.empty() ? nullptr : file.tree();
  if (tree == nullptr) return {};
  std::erase_if(places, [&](Span place) {
    const syntax::NodeId node = tree->covering(place);
    return is_among(tree->kind_name((*tree)[node].parent), "package_clause import_spec");
  });
  std::vector<Binding> all = find_bindings(file, binding_rules(), places);
  std::vector<Binding> declarations;
  std::ranges::copy_if(all, std::back_inserter(declarations), &Binding::declares);
  for (Binding& use : all) {
    for (const Binding& declaration : declarations) {
      if (!use.declares && declaration.scope.contains(use.span) &&
          (use.scope.empty() || declaration.scope.size() < use.scope.size())) {
        use.scope = declaration.scope;
      }
    }
  }
  return all;
}

bool is_package_level(const Binding& binding, const syntax::Document& file) {
  return binding.scope.empty() ? !binding.declares : binding.scope.size() > file.text().size();
}

syntax::NodeId LiteralTypes::of(syntax::NodeId braces) {
  using syntax::no_node;
  const syntax::Tree& tree = *file_.tree();
  const syntax::NodeId holder = tree[braces].parent;
  syntax::NodeId type = tree.child(holder, "type");
  if (tree.kind_name(holder) == "literal_element") {
    // An item of another literal leaves its type out.
    const syntax::NodeId above = tree[holder].parent;
    const bool is_keyed = tree.kind_name(above) == "keyed_element";
    const syntax::NodeId outer = of(is_keyed ? tree[above].parent : above);
    if (outer == no_node) return no_node;
    type = tree.child(outer, tree.kind_name(outer) != "map_type" ? "element"
                             : holder == above + 1               ? "key"
                                                                 : "value");
    if (type != no_node && tree.kind_name(type) == "pointer_type")
      type = tree.children(type).back();
  }
  if (type == no_node || tree.kind_name(type) != "type_identifier") return type;
  const auto [entry, is_new] = declarations_.try_emplace(tree[type].span().of(file_.text()));
  if (is_new)
    std::ranges::copy_if(names_in(file_, entry->first), std::back_inserter(entry->second),
                         &Binding::declares);
  if (entry->second.size() != 1) return no_node;
  const Binding& declaration = entry->second[0];
  return declaration.scope.contains(tree[type].span())
             ? tree.child(tree[tree.covering(declaration.span)].parent, "type")
             : no_node;
}

bool may_import(std::string_view importer, std::string_view imported) {
  for (std::string_view above = imported; !above.empty() && above != "/";
       above = parent_path(above)) {
    if (file_name(above) == "internal") return is_within(importer, parent_path(above));
  }
  return true;
}

}  // namespace rewright::lang::go
