#include "rewright/syntax/node_kinds.h"

#include <array>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/tree_sitter.h"

namespace rewright::syntax {
namespace {

/// The grammars' names for some kinds. One that starts with `_` is an ending.
struct KindRow {
  Kinds kinds;
  std::string_view names;
};

constexpr Kinds a_value = kind::expression | kind::literal;

constexpr KindRow kind_rows[] = {
    {kind::expression,
     "_expression _comprehension identifier scoped_identifier qualified_identifier this self super "
     "metavariable template_function generic_function composite_literal func_literal class_literal "
     "array object class generator_function meta_property jsx_element jsx_self_closing_element "
     "dictionary list set tuple ellipsis iota async_block unsafe_block const_block"},
    {kind::expression | kind::operation,
     "_operator binary_expression unary_expression update_expression pointer_expression "
     "cast_expression type_cast_expression sizeof_expression conditional_expression "
     "ternary_expression assignment_expression augmented_assignment_expression "
     "compound_assignment_expr comma_expression sequence_expression instanceof_expression "
     "as_expression satisfies_expression type_assertion await await_expression co_await_expression "
     "yield yield_expression delete_expression reference_expression range_expression "
     "return_expression break_expression named_expression lambda arrow_function "
     "closure_expression"},
    {kind::operation,
     "assignment augmented_assignment union_type intersection_type function_type constructor_type "
     "conditional_type index_type_query readonly_type bounded_type let_chain let_condition "
     "or_pattern"},
    {kind::expression | kind::postfix,
     "attribute subscript member_expression subscript_expression field_expression field_access "
     "array_access selector_expression index_expression slice_expression method_reference "
     "type_assertion_expression try_expression non_null_expression"},
    {kind::postfix, "lookup_type member_type"},
    {kind::expression | kind::postfix | kind::call,
     "call call_expression method_invocation macro_invocation new_expression "
     "object_creation_expression type_conversion_expression"},
    {kind::call | kind::statement, "explicit_constructor_invocation"},
    {kind::name,
     "identifier _identifier this self label_name shorthand_property_identifier_pattern"},
    {kind::expression, "shorthand_property_identifier"},
    {a_value,
     "true false null nil none undefined regex null_literal boolean_literal char_literal "
     "character_literal rune_literal user_defined_literal"},
    {a_value | kind::string,
     "string concatenated_string template_string string_literal _string_literal"},
    {a_value | kind::number,
     "number integer float number_literal int_literal integer_literal float_literal "
     "imaginary_literal _integer_literal _floating_point_literal"},
    {kind::type,
     "type _type type_identifier _type_identifier type_descriptor _type_specifier type_query "
     "struct_specifier union_specifier enum_specifier class_specifier decltype index_type_query"},
    {kind::statement, "_statement statement_block block for_range_loop"},
    {kind::statement | kind::declaration,
     "declaration _declaration _definition _item function_signature method_signature preproc_def "
     "preproc_function_def type_alias_statement"},
    {kind::function,
     "function_definition function_declaration function_expression function_item "
     "generator_function generator_function_declaration method_definition method_declaration "
     "constructor_declaration compact_constructor_declaration func_literal lambda "
     "lambda_expression arrow_function closure_expression"},
    {kind::class_,
     "class class_definition class_declaration abstract_class_declaration interface_declaration "
     "enum_declaration record_declaration annotation_type_declaration class_specifier "
     "struct_specifier union_specifier enum_specifier struct_item enum_item union_item trait_item "
     "impl_item struct_type interface_type"},
    {kind::loop,
     "for_statement for_in_statement enhanced_for_statement for_range_loop while_statement "
     "do_statement for_expression while_expression loop_expression generator_expression "
     "_comprehension"},
    {kind::import | kind::statement,
     "import_statement import_from_statement future_import_statement import_declaration "
     "use_declaration extern_crate_declaration using_declaration preproc_include"},
    {kind::argument,
     "keyword_argument list_splat dictionary_splat spread_element variadic_argument "
     "parameter_pack_expansion"},
    {kind::bare_list, "expression_list pattern_list"},
    {kind::binding,
     "init_declarator variable_declarator let_declaration var_spec const_spec assignment "
     "field_definition public_field_definition"},
    {kind::generator, "generator_expression"},
    {kind::opaque, "token_tree token_tree_pattern preproc_arg jsx_text"},
    {kind::comment, "comment _comment line_continuation"},
    {kind::field, "interpolation template_substitution"},
    {kind::label, "labeled_statement"},
    {kind::declarator,
     "pointer_declarator reference_declarator _pointer_declarator _reference_declarator"},
};

bool is_listed(std::string_view name, std::string_view names) {
  for (size_t at = 0; at != name.npos; at = name.find('_', at + 1)) {
    if (is_among(name.substr(at), names)) return true;
  }
  return false;
}

/// Where grammars use one name for different things.
Kinds corrected(Kinds kinds, std::string_view name, Parser parser) {
  const bool is_python = parser == Parser::python;
  if (name == "attribute" && !is_python) return 0;
  if (name.ends_with("parameter_declaration")) return kind::declaration;
  if (is_among(name, "with_item jsx_expression format_expression catch_type")) return 0;
  if (name == "block" && is_python) return 0;
  if (name == "block" && parser == Parser::rust) return kind::expression;
  if (name == "expression_list" && is_python) return kinds | kind::expression;
  if (name == "await_expression" && parser == Parser::rust) return kind::expression | kind::postfix;
  if (name == "lambda_expression" && parser == Parser::java) return kinds | kind::operation;
  if (name == "switch_expression") return kinds | kind::statement;
  if (name == "array_type" && parser != Parser::go) return kinds | kind::postfix;
  if (is_among(name, "reference_type pointer_type") && parser == Parser::rust) {
    return kinds | kind::operation;
  }
  return kinds;
}

const std::vector<Kinds>& kinds_by_number(Parser parser) {
  constexpr size_t parsers = static_cast<size_t>(Parser::typescript) + 1;
  thread_local std::array<std::vector<Kinds>, parsers> tables;
  std::vector<Kinds>& table = tables[static_cast<size_t>(parser)];
  if (!table.empty()) return table;
  for (const NodeNames::Kind& one : tree_sitter::names_in(parser).kinds) {
    Kinds kinds = 0;
    for (const KindRow& row : kind_rows) {
      if (one.is_named && is_listed(one.name, row.names)) kinds |= row.kinds;
    }
    table.push_back(one.is_named ? corrected(kinds, one.name, parser) : 0);
  }
  return table;
}

}  // namespace

const std::vector<std::string_view>& kind_words() {
  static const std::vector<std::string_view> words = {
      "expression", "statement",   "call",     "name",  "literal", "string",    "number",
      "type",       "declaration", "function", "class", "loop",    "condition", "import"};
  return words;
}

Nodes::Nodes(const Tree& tree, std::string_view text, const Language& language)
    : tree_(tree),
      text_(text),
      language_(language),
      by_kind_(kinds_by_number(language.syntax.parser)) {}

Kinds Nodes::kinds(NodeId id) const {
  const Kinds own = by_kind_[tree_[id].kind];
  if (id == 0 || !tree_[id].is_named) return own;
  return by_place(id, own) | (is_condition(id) ? kind::condition : 0);
}

Kinds Nodes::by_place(NodeId id, Kinds kinds) const {
  const Node& node = tree_[id];
  const char first = byte_at(text_, node.begin);
  // A name in parentheses is parsed as a number, lest it be taken for a cast.
  if ((kinds & kind::number) != 0 && is_name_byte(first) && !is_digit(first)) {
    return kind::expression | kind::name;
  }
  // And a number after a sign as a name.
  if ((kinds & kind::name) != 0 && is_digit(first)) return a_value | kind::number;
  if ((kinds & kind::name) != 0) {
    if (!tree_.is_leaf(id)) kinds &= ~kind::name;
    const bool is_mention = is_among(tree_.field_name(id), "name declarator attribute field macro");
    return is_mention ? kinds & ~kind::expression : kinds;
  }
  if ((kinds & kind::string) != 0) {
    for (NodeId inner = id + 1; inner < node.after; ++inner) {
      if ((by_kind_[tree_[inner].kind] & kind::field) != 0) return kinds & ~kind::literal;
    }
  }
  const bool is_signed = is_one_of(first, "+-") && node.after == id + 3 &&
                         tree_[id + 1].span().size() == 1 && is(id + 2, kind::number);
  if (is_signed) return kinds | kind::number | kind::literal;
  // C's `struct a` without a body only names a type.
  if ((kinds & kind::class_) != 0 && (kinds & kind::type) != 0 && text_[node.end - 1] != '}') {
    return kinds & ~kind::class_;
  }
  return kinds;
}

bool Nodes::is_condition(NodeId id) const {
  while (id > 0 && tree_.field_name(id) != "condition") {
    const NodeId parent = tree_[id].parent;
    const std::string_view holder = tree_.kind_name(parent);
    if (holder == "if_clause") return true;
    if (holder == "conditional_expression") return tree_.kind_name(id - 1) == "if";
    // Go's `for a < b {` has no field for it.
    if (holder == "for_statement" && language_.syntax.parser == Parser::go) {
      return (by_kind_[tree_[id].kind] & kind::expression) != 0;
    }
    if (holder != "parenthesized_expression" && holder != "condition_clause") return false;
    id = parent;
  }
  return id > 0;
}

}  // namespace rewright::syntax
