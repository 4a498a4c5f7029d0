#include "lang/python/index/name_tree.h"

#include <map>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"

namespace rewright::lang::python::index {
namespace {

constexpr std::pair<Kind, std::string_view> kind_names[] = {
    {Kind::aliased_import, "aliased_import"},
    {Kind::arguments, "argument_list"},
    {Kind::as_pattern, "as_pattern"},
    {Kind::as_target, "as_pattern_target"},
    {Kind::assignment, "assignment"},
    {Kind::attribute, "attribute member_type"},
    {Kind::augmented_assignment, "augmented_assignment"},
    {Kind::block, "block module"},
    {Kind::call, "call"},
    {Kind::case_pattern, "case_pattern"},
    {Kind::class_definition, "class_definition"},
    {Kind::class_pattern, "class_pattern"},
    {Kind::collection, "expression_list list list_pattern pattern_list tuple tuple_pattern"},
    {Kind::comprehension,
     "dictionary_comprehension generator_expression list_comprehension set_comprehension"},
    {Kind::decorated_definition, "decorated_definition"},
    {Kind::decorator, "decorator"},
    {Kind::default_parameter, "default_parameter typed_default_parameter"},
    {Kind::delete_statement, "delete_statement"},
    {Kind::dotted_name, "dotted_name"},
    {Kind::except_clause, "except_clause"},
    {Kind::expression_statement, "expression_statement"},
    {Kind::for_clause, "for_in_clause"},
    {Kind::for_statement, "for_statement"},
    {Kind::from_import, "import_from_statement future_import_statement"},
    {Kind::function, "function_definition lambda"},
    {Kind::generic_type, "generic_type"},
    {Kind::global_statement, "global_statement"},
    {Kind::identifier, "identifier"},
    {Kind::import_dots, "import_prefix"},
    {Kind::import_statement, "import_statement"},
    {Kind::interpolation, "format_expression interpolation"},
    {Kind::keyword_argument, "keyword_argument"},
    {Kind::keyword_pattern, "keyword_pattern"},
    {Kind::keyword_splat, "dictionary_splat dictionary_splat_pattern"},
    {Kind::literal, "concatenated_string dictionary false float integer set true"},
    {Kind::none, "none"},
    {Kind::nonlocal_statement, "nonlocal_statement"},
    {Kind::parameters, "lambda_parameters parameters"},
    {Kind::parentheses, "parenthesized_expression"},
    {Kind::positional_separator, "positional_separator"},
    {Kind::relative_import, "relative_import"},
    {Kind::splat, "list_splat list_splat_pattern splat_pattern"},
    {Kind::star, "wildcard_import"},
    {Kind::string, "string"},
    {Kind::string_quote, "string_end string_start"},
    {Kind::subscript, "subscript"},
    {Kind::try_statement, "try_statement"},
    {Kind::type, "type"},
    {Kind::type_alias, "type_alias_statement"},
    {Kind::typed_parameter, "typed_parameter"},
    {Kind::walrus, "named_expression"},
    {Kind::with_statement, "with_statement"},
};

constexpr std::pair<Field, std::string_view> field_names[] = {
    {Field::alias, "alias"},
    {Field::body, "body"},
    {Field::left, "left"},
    {Field::name, "name"},
    {Field::parameters, "parameters"},
    {Field::right, "right"},
    {Field::superclasses, "superclasses"},
    {Field::type, "type"},
    {Field::type_parameters, "type_parameters"},
};

/// The grammar's numbers as ours, so that no node is told by comparing strings.
struct Grammar {
  std::vector<std::optional<Kind>> kinds;  ///< Nothing for punctuation, keywords and comments.
  std::vector<Field> fields;

  explicit Grammar(const syntax::NodeNames& names) {
    std::map<std::string_view, Kind> kinds_by_name;
    for (const auto& [kind, spellings] : kind_names) {
      for (const std::string_view name : split(spellings, ' ')) kinds_by_name[name] = kind;
    }
    for (const syntax::NodeNames::Kind& kind : names.kinds) {
      kinds.push_back(kind.is_named ? std::optional(kinds_by_name[kind.name]) : std::nullopt);
      if (kind.name == "comment" || kind.name == "line_continuation") kinds.back().reset();
      if (kind.name == "=") kinds.back() = Kind::echo;
    }
    std::map<std::string_view, Field> fields_by_name;
    for (const auto& [field, name] : field_names) fields_by_name[name] = field;
    for (const std::string_view name : names.fields) fields.push_back(fields_by_name[name]);
  }
};

std::vector<Node> named_nodes(const syntax::Tree& tree) {
  static const Grammar grammar(*tree.names);
  std::vector<Node> nodes;
  // For each of the tree's nodes, how many before it were kept.
  std::vector<Id> kept_before(tree.nodes.size() + 1);
  for (syntax::NodeId id = 0; id < tree.nodes.size();) {
    const syntax::Node& node = tree[id];
    const Id parent = id == 0 ? no_id : kept_before[node.parent];
    const std::optional<Kind> kind = grammar.kinds[node.kind];
    const bool is_kept = kind && (kind != Kind::echo || nodes[parent].kind == Kind::interpolation);
    if (is_kept)
      nodes.push_back({node.span(), parent, node.after, *kind, grammar.fields[node.field]});
    for (const syntax::NodeId next = is_kept ? id + 1 : node.after; id < next;) {
      kept_before[++id] = static_cast<Id>(nodes.size());
    }
  }
  for (Node& node : nodes) node.end = kept_before[node.end];
  return nodes;
}

}  // namespace

Id NameTree::child(Id parent, Field field) const {
  for (Id id = parent + 1; id < nodes[parent].end; id = nodes[id].end) {
    if (nodes[id].field == field) return id;
  }
  return no_id;
}

std::vector<Id> NameTree::children(Id parent) const {
  std::vector<Id> all;
  for (Id id = parent + 1; id < nodes[parent].end; id = nodes[id].end) all.push_back(id);
  return all;
}

bool NameTree::has_one_child(Id parent) const {
  return parent + 1 < nodes[parent].end && nodes[parent + 1].end == nodes[parent].end;
}

const syntax::Language& python_language() {
  static const syntax::Language& language = *syntax::language_named("python");
  return language;
}

NameTree parse_name_tree(std::string_view text) {
  if (text.empty()) return {};
  const syntax::Tree tree = syntax::parse(text, python_language());
  if (const std::optional<size_t> error = tree.first_error()) return {{}, Span{*error, *error}};
  return {named_nodes(tree)};
}

}  // namespace rewright::lang::python::index
