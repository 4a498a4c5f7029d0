// The rules of the languages that their grammars do not hold code to.

#include <algorithm>
#include <mutex>
#include <set>
#include <vector>

#include "rewright/syntax/tree.h"
#include "rewright/text/word_list.h"
#include "syntax/lexer.h"

namespace rewright::syntax {
namespace {

bool is_script(Parser parser) {
  return parser == Parser::javascript || parser == Parser::tsx || parser == Parser::typescript;
}

/// Whether a keyword that the grammar took for a name is at home there.
bool may_stand_as_name(const Tree& tree, NodeId id, std::string_view word, Parser parser) {
  const std::string_view parent = tree.kind_name(tree[id].parent);
  switch (parser) {
    case Parser::c:
    case Parser::cpp:
      // A macro may take a type, and a few operators are read as functions.
      return parent.starts_with("preproc") || parent == "attribute" || word.ends_with("_cast") ||
             is_among(word, "typeid noexcept") ||
             (parent == "argument_list" &&
              is_among(word, "void char short int long float double signed unsigned bool const"));
    case Parser::rust:
      return word == "Self" || is_among(parent,
                                        "token_tree token_tree_pattern token_repetition "
                                        "token_repetition_pattern lifetime attribute");
    case Parser::javascript:
    case Parser::tsx:
    case Parser::typescript:
      return tree.kind_name(id) == "property_identifier" || parent.starts_with("jsx") ||
             is_among(parent, "import_specifier export_specifier namespace_export");
    default:
      return false;
  }
}

/// Python wants no argument without a name after one with, and no name twice.
bool has_orderly_arguments(const Tree& tree, NodeId list, std::string_view text) {
  std::set<std::string_view> names;
  bool has_named = false;
  for (const NodeId id : tree.children(list)) {
    const std::string_view kind = tree.kind_name(id);
    if (!tree[id].is_named || is_among(kind, "comment line_continuation list_splat")) continue;
    if (kind == "keyword_argument" && !names.insert(tree[id + 1].span().of(text)).second) {
      return false;
    }
    const bool is_named = is_among(kind, "keyword_argument dictionary_splat");
    if (has_named && !is_named) return false;
    has_named = is_named;
  }
  return true;
}

/// The same for parameters and their defaults, up to a `*`.
bool has_orderly_parameters(const Tree& tree, NodeId list, std::string_view text) {
  std::set<std::string_view> names;
  bool has_default = false;
  bool has_star = false;
  for (const NodeId id : tree.children(list)) {
    const std::string_view code = tree[id].span().of(text);
    has_star = has_star || code.starts_with('*');
    const std::string_view name = code.substr(0, skip_while(code, 0, is_name_byte));
    if (code.starts_with('(') && tree[id].is_named) return false;
    if (name.empty()) continue;
    const bool is_optional = tree.kind_name(id).ends_with("default_parameter");
    if (!names.insert(name).second || (has_default && !is_optional && !has_star)) return false;
    has_default = has_default || is_optional;
  }
  return true;
}

bool follows_python(const Tree& tree, NodeId id, std::string_view text) {
  const std::string_view kind = tree.kind_name(id);
  if (kind == "argument_list") return has_orderly_arguments(tree, id, text);
  if (kind == "parameters" || kind == "lambda_parameters") {
    return has_orderly_parameters(tree, id, text);
  }
  if (kind == "import_statement" || kind == "import_from_statement") {
    return !tree[id].span().of(text).ends_with(',');
  }
  const std::string_view parent = tree.kind_name(tree[id].parent);
  if (parent == "delete_statement" || parent == "as_pattern_target") {
    return is_among(kind,
                    "identifier attribute subscript tuple list expression_list "
                    "parenthesized_expression comment line_continuation");
  }
  // To the grammar, `a as b` is an expression like any other.
  return kind != "as_pattern" ||
         is_among(parent,
                  "with_item except_clause except_group_clause case_pattern tuple "
                  "parenthesized_expression conditional_expression lambda");
}

bool follows_javascript(const Tree& tree, NodeId id) {
  const std::string_view kind = tree.kind_name(id);
  const std::string_view parent = tree.kind_name(tree[id].parent);
  if (kind.ends_with("assignment_expression")) {
    return parent != "unary_expression" && parent != "binary_expression";
  }
  if (kind == "try_statement") return tree.children(id).size() > 2;
  if (kind == "member_expression" || kind == "subscript_expression") {
    return parent != "formal_parameters";
  }
  if (kind != "arguments" && kind != "object" && kind != "object_pattern") return true;
  // Only an array may have holes.
  bool wants_item = true;
  for (const NodeId child : tree.children(id)) {
    const bool is_comma = tree.kind_name(child) == ",";
    if (is_comma && wants_item) return false;
    if (is_comma || tree[child].is_named) wants_item = is_comma;
  }
  return true;
}

size_t hex_digits_at(std::string_view body, size_t offset) {
  const auto is_hex = [](char c) { return is_digit(c) || is_one_of(ascii_lower(c), "abcdef"); };
  return skip_while(body.substr(0, offset + 8), offset, is_hex) - offset;
}

/// `at` is just after a backslash.
bool is_valid_escape(std::string_view body, size_t at, Parser parser, bool is_bytes) {
  const char letter = byte_at(body, at);
  const bool is_c = parser == Parser::c || parser == Parser::cpp;
  const bool has_braces = byte_at(body, at + 1) == '{';
  if (letter == 'x' && parser != Parser::java) return hex_digits_at(body, at + 1) >= (is_c ? 1 : 2);
  if (letter == 'u') return is_bytes || has_braces || hex_digits_at(body, at + 1) >= 4;
  if (letter == 'U' && (is_c || parser == Parser::python || parser == Parser::go)) {
    return is_bytes || hex_digits_at(body, at + 1) == 8;
  }
  if (parser == Parser::python) return letter != 'N' || is_bytes || has_braces;
  if (parser == Parser::go) return is_one_of(letter, "abfnrtv\\'\"01234567");
  if (parser == Parser::java) return is_one_of(letter, "bfnrst\\'\"01234567\n");
  return parser != Parser::rust || is_one_of(letter, "nrt0\\'\"\n");
}

}  // namespace

bool follows_language(const Tree& tree, std::string_view text, const Language& language) {
  const Parser parser = language.syntax.parser;
  for (NodeId id = 1; id < tree.nodes.size(); ++id) {
    if (!tree[id].is_named) continue;
    if (parser == Parser::python && !follows_python(tree, id, text)) return false;
    if (is_script(parser) && !follows_javascript(tree, id)) return false;
    if (!tree.is_leaf(id)) continue;
    const std::string_view word = tree[id].span().of(text);
    // The grammar takes an `#endif` without its `#if` for a directive that it does not know.
    if (tree.kind_name(id) == "preproc_directive" &&
        is_among(trim(word.substr(1)), "else elif endif"))
      return false;
    if (tree.kind_name(id).find("identifier") == text.npos) continue;
    if (is_keyword(&language, word) && !may_stand_as_name(tree, id, word, parser)) return false;
  }
  return true;
}

std::string_view fault_of_string(std::string_view opener, std::string_view body,
                                 const Language& language) {
  const Parser parser = language.syntax.parser;
  const bool has_prefix_b = opener.find_first_of("bB") != opener.npos;
  if (has_prefix_b && (parser == Parser::python || parser == Parser::rust) && !is_ascii(body))
    return "a string of bytes can hold only ASCII";
  if (parser == Parser::none || opener.find_first_of("rR`/") != opener.npos) return {};
  const bool is_bytes = parser == Parser::python && has_prefix_b;
  for (size_t at = body.find('\\'); at != body.npos; at = body.find('\\', at + 2)) {
    if (!is_valid_escape(body, at + 1, parser, is_bytes))
      return "this makes an escape that the language does not have";
  }
  return {};
}

bool is_special_word(const Language& language, std::string_view word) {
  if (!has_grammar(&language)) return false;
  struct Words {
    std::once_flag are_read;
    /// By first byte and size, which leave so few that hashing would cost more.
    std::array<std::vector<std::string_view>, 256> all;

    std::vector<std::string_view>& like(std::string_view word) {
      return all[(static_cast<unsigned char>(byte_at(word, 0)) + 32 * word.size()) % all.size()];
    }
  };
  static std::array<Words, static_cast<size_t>(Parser::typescript) + 1> by_parser;
  Words& words = by_parser[static_cast<size_t>(language.syntax.parser)];
  std::call_once(words.are_read, [&] {
    for (const Language& row : language_table()) {
      if (row.syntax.parser != language.syntax.parser) continue;
      for (const std::string_view keyword : split(row.syntax.keywords, ' '))
        words.like(keyword).push_back(keyword);
      for (const NodeNames::Kind& kind : node_names(row).kinds) {
        if (kind.is_token) words.like(kind.name).push_back(kind.name);
      }
    }
  });
  return std::ranges::count(words.like(word), word) > 0;
}

}  // namespace rewright::syntax
