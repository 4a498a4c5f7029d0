#include "lang/python/index/syntax_tree.h"

#include <tree_sitter/api.h>

#include <map>
#include <memory>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"

extern "C" const TSLanguage* tree_sitter_python();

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
    {Kind::from_import, "import_from_statement"},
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
  std::vector<std::optional<Kind>> kinds;  ///< Nothing for punctuation and keywords.
  std::vector<Field> fields;

  Grammar() {
    const TSLanguage* language = tree_sitter_python();
    std::map<std::string_view, Kind> by_name;
    for (const auto& [kind, names] : kind_names) {
      for (const std::string_view name : split(names, ' ')) by_name[name] = kind;
    }
    kinds.resize(ts_language_symbol_count(language));
    for (size_t number = 0; number < kinds.size(); ++number) {
      const auto symbol = static_cast<TSSymbol>(number);
      const std::string_view name = ts_language_symbol_name(language, symbol);
      if (name == "=") kinds[number] = Kind::echo;
      if (ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular) {
        kinds[number] = by_name[name];
      }
    }
    fields.resize(ts_language_field_count(language) + 1);
    for (const auto& [field, name] : field_names) {
      fields[ts_language_field_id_for_name(language, name.data(), name.size())] = field;
    }
    fields[0] = Field::other;
  }
};

TSParser* thread_parser() {
  thread_local const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(),
                                                                           ts_parser_delete);
  if (ts_parser_language(parser.get()) == nullptr &&
      !ts_parser_set_language(parser.get(), tree_sitter_python())) {
    fail("tree-sitter cannot load its grammar for Python; rebuild rewright with versions that fit");
  }
  return parser.get();
}

class Cursor {
 public:
  explicit Cursor(TSNode node) : cursor_(ts_tree_cursor_new(node)) {}
  ~Cursor() { ts_tree_cursor_delete(&cursor_); }
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  TSFieldId field() const { return ts_tree_cursor_current_field_id(&cursor_); }
  bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
  bool next() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
  bool up() { return ts_tree_cursor_goto_parent(&cursor_); }

 private:
  TSTreeCursor cursor_;
};

size_t first_error(TSNode root) {
  Cursor cursor(root);
  size_t offset = 0;
  while (cursor.down()) {
    while (!ts_node_has_error(cursor.node())) {
      if (!cursor.next()) return offset;
    }
    offset = ts_node_start_byte(cursor.node());
  }
  return offset;
}

std::vector<Node> flatten(TSNode root) {
  static const Grammar grammar;
  std::vector<Node> nodes;
  Cursor cursor(root);
  Id parent = no_id;
  while (true) {
    const TSNode node = cursor.node();
    const std::optional<Kind> kind = grammar.kinds[ts_node_symbol(node)];
    if (kind && (kind != Kind::echo || nodes[parent].kind == Kind::interpolation)) {
      const auto id = static_cast<Id>(nodes.size());
      const Span span{ts_node_start_byte(node), ts_node_end_byte(node)};
      nodes.push_back({span, parent, id + 1, *kind, grammar.fields[cursor.field()]});
      if (cursor.down()) {
        parent = id;
        continue;
      }
    }
    while (!cursor.next()) {
      if (!cursor.up()) return nodes;
      nodes[parent].end = static_cast<Id>(nodes.size());
      parent = nodes[parent].parent;
    }
  }
}

}  // namespace

Id SyntaxTree::child(Id parent, Field field) const {
  for (Id id = parent + 1; id < nodes[parent].end; id = nodes[id].end) {
    if (nodes[id].field == field) return id;
  }
  return no_id;
}

std::vector<Id> SyntaxTree::children(Id parent) const {
  std::vector<Id> all;
  for (Id id = parent + 1; id < nodes[parent].end; id = nodes[id].end) all.push_back(id);
  return all;
}

bool SyntaxTree::has_one_child(Id parent) const {
  return parent + 1 < nodes[parent].end && nodes[parent + 1].end == nodes[parent].end;
}

SyntaxTree parse_syntax(std::string_view text) {
  if (text.empty()) return {};
  const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
      ts_parser_parse_string(thread_parser(), nullptr, text.data(), text.size()), ts_tree_delete);
  const TSNode root = ts_tree_root_node(tree.get());
  if (!ts_node_has_error(root)) return {flatten(root)};
  const size_t offset = first_error(root);
  return {{}, Span{offset, offset}};
}

}  // namespace rewright::lang::python::index
