#include "rewright/syntax/grouping.h"

#include <algorithm>

#include "rewright/syntax/logical_lines.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/grammar.h"

namespace rewright::syntax {
namespace {

/// A named node in its parent.
class Operand {
 public:
  Operand(const Nodes& nodes, NodeId id)
      : nodes_(nodes),
        tree_(nodes.tree()),
        id_(id),
        outer_(tree_[id].parent),
        own_(tree_.kind_name(id)),
        parent_(tree_.kind_name(outer_)),
        is_first_(tree_[id].begin == tree_[outer_].begin),
        is_last_(tree_[id].end == tree_[outer_].end) {}

  bool is_misgrouped() const {
    if (is_under_suffix() && nodes_.is(id_, kind::operation | kind::argument) &&
        nodes_.is(id_, kind::expression | kind::argument) && own_ != "update_expression") {
      return true;
    }
    switch (nodes_.language().syntax.parser) {
      case Parser::python:
        return in_python();
      case Parser::rust:
        return in_rust();
      case Parser::go:
        if (is_among(parent_, "defer_statement go_statement")) return !nodes_.is(id_, kind::call);
        return own_ == "composite_literal" && is_in_header() &&
               is_among(tree_.kind_name(id_ + 1), "type_identifier qualified_type generic_type");
      case Parser::c:
      case Parser::cpp:
      case Parser::java:
        return is_loose_operand() || in_c_or_java();
      default:
        return is_loose_operand() || in_script() || starts_like_a_statement();
    }
  }

  /// How many reasons TypeScript, which looks for types first, has not to read it as the grammar
  /// does.
  size_t type_hazards() const {
    if (is_among(own_, "as_expression satisfies_expression")) return takes_question_mark() ? 1 : 0;
    if (own_ == "type_assertion") return openers_closed_by(tree_[id_ + 1].after - 1);
    if (!is_among(operator_of(id_), "> >> >>>")) return 0;
    return openers_closed_by(tree_.child(id_, "operator"));
  }

  bool has_optional_link() const {
    for (NodeId id = id_; nodes_.is(id, kind::postfix); ++id) {
      const NodeId second = tree_[id + 1].after;
      if (second < tree_[id].after && tree_[second].span().of(nodes_.text()) == "?.") return true;
    }
    return false;
  }

 private:
  std::string_view operator_of(NodeId id) const {
    const NodeId mark =
        tree_.kind_name(id) == "binary_expression" ? tree_.child(id, "operator") : no_node;
    return mark == no_node ? "" : tree_[mark].span().of(nodes_.text());
  }

  bool is_under_suffix() const {
    return is_first_ && (nodes_.is(outer_, kind::postfix) || parent_ == "update_expression");
  }

  bool is_in_ternary() const {
    return is_among(parent_, "conditional_expression ternary_expression");
  }

  /// Grammars take `a + b = c` for `a + (b = c)`, and `a || () => b` for code.
  bool is_loose_operand() const {
    const bool is_loose = is_among(own_,
                                   "assignment_expression augmented_assignment_expression "
                                   "arrow_function yield_expression ternary_expression "
                                   "conditional_expression") ||
                          (own_ == "lambda_expression" && nodes_.is(id_, kind::operation) &&
                           parent_ != "cast_expression");
    if (!is_loose) return false;
    if (is_in_ternary()) return is_first_;
    return is_among(parent_,
                    "binary_expression unary_expression update_expression pointer_expression "
                    "cast_expression sizeof_expression instanceof_expression await_expression "
                    "as_expression satisfies_expression type_assertion new_expression "
                    "class_heritage extends_clause");
  }

  bool in_c_or_java() const {
    if (parent_ == "expression_statement" && nodes_.language().syntax.parser == Parser::java &&
        is_among(
            own_,
            "parenthesized_expression "
            "binary_expression unary_expression ternary_expression array_access field_access")) {
      return tree_.kind_name(tree_[outer_].parent) != "switch_rule";
    }
    if (own_ == "cast_expression") {
      return is_among(parent_, "sizeof_expression update_expression");
    }
    if (own_ == "array_creation_expression") return parent_ == "array_access" && is_first_;
    if (own_ == "update_expression") return is_under_suffix() && starts_with_mark();
    return own_ == "assignment_expression" && is_in_ternary() && is_last_ &&
           nodes_.language().syntax.parser != Parser::cpp;
  }

  bool starts_with_mark() const { return !tree_[id_ + 1].is_named; }

  bool in_script() const {
    const std::string_view outer = operator_of(outer_);
    const std::string_view inner = operator_of(id_);
    if (is_among(own_, "unary_expression await_expression type_assertion")) {
      return (outer == "**" && is_first_) || is_among(parent_, "update_expression new_expression");
    }
    if (own_ == "update_expression") return is_under_suffix();
    if (is_among(own_, "as_expression satisfies_expression")) {
      // The type would run on, or the code regroup once its types are stripped.
      return is_among(outer, "** * / % + - << >> >>> <") && is_first_;
    }
    if (parent_ == "new_expression" && starts_with_call()) return true;
    const bool is_target =
        parent_ == "update_expression" || (is_first_ && parent_.ends_with("assignment_expression"));
    if (is_target && own_ == "parenthesized_expression") {
      return Operand(nodes_, id_ + 2).has_optional_link();
    }
    if (own_ == "sequence_expression") return parent_ == "for_in_statement";
    if (is_target || parent_ == "new_expression") return has_optional_link();
    if (own_ == "lexical_declaration") {
      return is_among(parent_, "if_statement else_clause while_statement do_statement");
    }
    if (inner == "in" && is_in_for_initializer()) return true;
    return (outer == "??" && is_among(inner, "&& ||")) ||
           (inner == "??" && is_among(outer, "&& ||"));
  }

  /// TypeScript reads `a as T ? -b : c` as having the type `T?`.
  bool takes_question_mark() const {
    const std::string_view rest = trim_left(nodes_.text().substr(tree_[id_].end));
    const size_t next = skip_while(rest, 1, [](char c) { return is_space(c) || c == '('; });
    return rest.starts_with('?') && is_one_of(byte_at(rest, next), "+-~/");
  }

  /// TypeScript takes `a << (b > (c))` for a call with type arguments, and then finds errors in it.
  /// This counts the `<`, and the brackets after it, that such a `>` would close.
  size_t openers_closed_by(NodeId mark) const {
    constexpr NodeId farthest = 256;
    const std::string_view rest = nodes_.text().substr(tree_[mark].end);
    if (!is_one_of(byte_at(rest, skip_while(rest, 0, is_blank)), "(`\n/")) return 0;
    size_t depth = 0;
    size_t openers = 1;
    for (NodeId id = mark - 1; id > 0 && id + farthest > mark; --id) {
      if (!tree_.is_leaf(id) || tree_[id].is_named) continue;
      const std::string_view token = tree_[id].span().of(nodes_.text());
      if (is_among(token, ") ] }")) ++depth;
      if (depth > 0) {
        if (is_among(token, "( [ { ${")) --depth;
      } else if (is_among(token, "< <<") && !operator_of(tree_[id].parent).empty()) {
        return openers;
      } else if (is_among(token, "( [ {")) {
        ++openers;
      } else if (!is_among(token, "< > . ?. , | & - ! \" ' ` any typeof void new await")) {
        return 0;
      }
    }
    return 0;
  }

  /// The grammar takes `new new a()()()` for constructing what a call returns.
  bool starts_with_call() const {
    NodeId id = id_;
    while (nodes_.is(id, kind::postfix) && !nodes_.is(id, kind::call)) ++id;
    return tree_.kind_name(id) == "call_expression" &&
           tree_.kind_name(tree_.child(id, "arguments")) == "arguments";
  }

  bool is_in_for_initializer() const {
    NodeId id = id_;
    while (id > 0 && tree_.field_name(id) != "initializer") {
      id = tree_[id].parent;
      if (!nodes_.is(id, kind::operation | kind::binding | kind::statement)) return false;
    }
    return id > 0 && tree_.kind_name(tree_[id].parent) == "for_statement";
  }

  /// The outermost expression that starts where this node does.
  NodeId leftmost_in() const {
    NodeId id = id_;
    while (tree_[tree_[id].parent].begin == tree_[id].begin &&
           nodes_.is(tree_[id].parent, kind::expression)) {
      id = tree_[id].parent;
    }
    return id;
  }

  bool starts_like_a_statement() const {
    if (!is_among(own_, "object function_expression generator_function class")) return false;
    const NodeId whole = leftmost_in();
    const std::string_view holder = tree_.kind_name(tree_[whole].parent);
    if (holder == "export_statement") return own_ != "object" && whole != id_;
    return holder == "expression_statement" ||
           (own_ == "object" && holder == "arrow_function" && tree_.field_name(whole) == "body");
  }

  /// Whether it stands before the block of an `if` or the like, in no brackets.
  bool is_in_header() const {
    for (NodeId id = id_; id > 0; id = tree_[id].parent) {
      const NodeId parent = tree_[id].parent;
      const std::string_view holder = tree_.kind_name(parent);
      if (is_among(holder,
                   "if_statement for_statement expression_switch_statement type_switch_statement "
                   "if_expression while_expression for_expression match_expression")) {
        return !is_among(tree_.kind_name(id), "expression_case type_case default_case");
      }
      const bool is_enclosed = tree_[id].begin > tree_[parent].begin &&
                               tree_[id].end < tree_[parent].end &&
                               is_one_of(nodes_.text()[tree_[parent].end - 1], ")]}");
      if (is_enclosed && !is_among(holder, "for_clause expression_list")) return false;
    }
    return false;
  }

  bool is_before_let_else() const {
    return parent_ == "let_declaration" && tree_.field_name(id_) == "value" &&
           tree_.child(outer_, "alternative") != no_node;
  }

  bool in_rust() const {
    constexpr std::string_view comparisons = "== != < > <= >=";
    if (is_before_let_else()) {
      return nodes_.text()[tree_[id_].end - 1] == '}' || is_among(operator_of(id_), "&& ||");
    }
    if (own_ == "struct_expression") return is_in_header();
    if (own_ == "range_expression") return parent_ == own_ || parent_ == "binary_expression";
    if (own_ == "type_cast_expression") {
      const std::string_view rest = trim_left(nodes_.text().substr(tree_[id_].end));
      return rest.starts_with('<') && !rest.starts_with("<=");
    }
    if (is_among(own_,
                 "block unsafe_block if_expression match_expression loop_expression "
                 "while_expression for_expression")) {
      return is_first_ && nodes_.is(outer_, kind::expression) &&
             !is_among(parent_, "field_expression try_expression await_expression") &&
             is_among(tree_.kind_name(tree_[leftmost_in()].parent), "expression_statement block");
    }
    return is_among(operator_of(id_), comparisons) && is_among(operator_of(outer_), comparisons);
  }

  bool in_python() const {
    constexpr std::string_view tight =
        "boolean_operator not_operator for_in_clause if_clause comparison_operator";
    const bool is_in_display =
        is_among(parent_, "list_splat dictionary_splat") &&
        !is_among(tree_.kind_name(tree_[outer_].parent), "argument_list subscript");
    if (own_ == "named_expression") {
      return !is_among(parent_,
                       "parenthesized_expression argument_list subscript list set tuple "
                       "if_statement elif_clause while_statement match_statement decorator "
                       "list_comprehension set_comprehension generator_expression");
    }
    if (own_ == "lambda" || own_ == "conditional_expression") {
      return is_among(parent_, tight) || is_in_display || (is_in_ternary() && !is_last_) ||
             (own_ == "lambda" && is_in_field());
    }
    if (own_ == "yield") {
      return !is_among(parent_,
                       "parenthesized_expression expression_statement assignment "
                       "augmented_assignment interpolation");
    }
    if (own_ == "list_splat") {
      return nodes_.is(outer_, kind::operation) ||
             is_among(parent_, "parenthesized_expression interpolation");
    }
    // The grammar takes the `c` of `f(a for a in b, c)` for more to loop over.
    if (own_ == "for_in_clause") {
      return std::ranges::any_of(tree_.children(id_),
                                 [&](NodeId child) { return tree_.kind_name(child) == ","; });
    }
    if (own_ == "interpolation") return breaks_its_string();
    if (parent_ == "await") return nodes_.is(id_, kind::operation);
    return is_in_display && is_among(own_, "boolean_operator not_operator comparison_operator");
  }

  bool is_in_field() const {
    NodeId id = outer_;
    while (nodes_.is(id, kind::operation | kind::bare_list)) id = tree_[id].parent;
    return nodes_.is(id, kind::field);
  }

  /// Before Python 3.12, a field holds no backslash, and not the quote of its string.
  bool breaks_its_string() const {
    if (parent_ != "string") return false;
    const std::string_view opener = tree_[outer_ + 1].span().of(nodes_.text());
    const std::string_view quote = opener.substr(skip_while(opener, 0, is_alpha));
    const std::string_view code = tree_[id_ + 2].span().of(nodes_.text());
    return code.find(quote) != code.npos ||
           code.find_first_of(quote.size() == 1 ? "\\\n" : "\\") != code.npos;
  }

  const Nodes& nodes_;
  const Tree& tree_;
  NodeId id_;
  NodeId outer_;
  std::string_view own_;
  std::string_view parent_;
  bool is_first_;
  bool is_last_;
};

/// Python's grammar passes over the end of a line wherever a statement cannot end.
void add_broken_lines(const Nodes& nodes, std::vector<Span>& found) {
  if (!is_one_of('\n', trim(nodes.text()))) return;
  const std::vector<LogicalLine> lines =
      logical_lines(Document("", nodes.text(), &nodes.language()));
  for (size_t i = 1; i < lines.size(); ++i) {
    const Span gap{lines[i - 1].code.end - 1, lines[i].code.begin + 1};
    const NodeId holder = nodes.tree().covering(gap);
    // In a long list, the brackets lie outside the text.
    const bool is_bracketed = nodes.tree().nodes.size() > 2 && nodes[2].begin == 0 &&
                              nodes.tree().kind_name(1) == "expression_statement";
    const bool ends_header = nodes.text()[gap.begin] == ':' && !nodes.is(holder, kind::expression);
    const bool parts_statements =
        holder == 0 || nodes.ending_at(gap.begin + 1, kind::statement) != no_node ||
        nodes.text()[gap.begin] == ';' || nodes.tree().kind_name(holder) == "decorated_definition";
    if (!is_bracketed && !ends_header && !parts_statements) found.push_back(gap);
  }
}

}  // namespace

std::vector<Span> find_misgrouped(const Nodes& nodes) {
  const Parser parser = nodes.language().syntax.parser;
  const bool has_types = parser == Parser::typescript || parser == Parser::tsx;
  std::vector<Span> found;
  for (NodeId id = 1; id < nodes.tree().nodes.size(); ++id) {
    // The frame's nodes all start at 0, so there its `_={...}` looks like a statement's start.
    if (nodes[id].begin == 0 || !nodes[id].is_named || nodes.tree().is_leaf(id)) continue;
    const Operand operand(nodes, id);
    // An empty span counts against an edit that adds one, and casts no doubt on code as written.
    if (has_types) found.resize(found.size() + operand.type_hazards());
    if (operand.is_misgrouped()) {
      found.push_back(nodes[nodes[id].parent].begin > 0 &&
                              nodes.is(nodes[id].parent, kind::expression)
                          ? nodes[nodes[id].parent].span()
                          : nodes[id].span());
    }
  }
  if (parser == Parser::python) add_broken_lines(nodes, found);
  return found;
}

bool merges_with_suffix(const Nodes& nodes, NodeId id) {
  const Tree& tree = nodes.tree();
  const NodeId parent = tree[id].parent;
  if (tree[parent].begin != tree[id].begin || !nodes.is(parent, kind::postfix)) return false;
  if (nodes.language().syntax.parser == Parser::rust) {
    return tree.kind_name(id) == "field_expression" && nodes.is(parent, kind::call);
  }
  NodeId outer = parent;
  while (tree.kind_name(outer) == "non_null_expression") outer = tree[outer].parent;
  if (tree[outer].begin != tree[id].begin || !nodes.is(outer, kind::postfix)) return false;
  const bool is_optional = trim_left(nodes.text().substr(tree[outer + 1].end)).starts_with("?.");
  return !is_optional && Operand(nodes, id).has_optional_link();
}

bool marks_fuse(std::string_view left, std::string_view right, const Language* language) {
  if (left.empty() || right.empty()) return false;
  const std::string pair{left.back(), right.front()};
  const Parser parser = language == nullptr ? Parser::none : language->syntax.parser;
  if (parser == Parser::python || !has_feature(language, feature::minus_subtracts)) return false;
  if (pair == "&&") {
    const std::string_view before = trim_right(left.substr(0, left.size() - 1));
    const char last = byte_at(before, before.size() - 1);
    return is_name_byte(last) || is_one_of(last, ")]");
  }
  if (pair == "<-") return parser == Parser::go || parser == Parser::rust;
  if (pair == "&^") return parser == Parser::go;
  return is_among(pair, "// /*") || (parser != Parser::rust && is_among(pair, "++ --"));
}

bool has_braceless_bodies(const Language* language) {
  if (language == nullptr || !language->grammar.can_open('/')) return false;
  return std::any_of(language->grammar.first('/'), language->grammar.end(),
                     [](const Construct& construct) { return construct.open == "//"; });
}

}  // namespace rewright::syntax
