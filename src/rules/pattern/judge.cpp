#include "rules/pattern/judge.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::pattern {
namespace {

using syntax::Kinds;
using syntax::no_node;
using syntax::NodeId;

constexpr Kinds an_operand = kind::expression | kind::type | kind::bare_list | kind::name;
constexpr Kinds a_group = kind::operation | kind::postfix;

class Judge {
 public:
  Judge(Found& found, const Tokens& tokens, const syntax::Excerpt& excerpt)
      : found_(found),
        pattern_(*found.pattern),
        tokens_(tokens),
        excerpt_(excerpt),
        nodes_(excerpt.code.nodes()) {}

  Verdict run() {
    for (size_t i = 0; i < found_.holes.size(); ++i) {
      if (is_code(i) && nodes_.is_unread(excerpt_.to_local(found_.holes[i]))) {
        return Verdict::unparsed;
      }
    }
    if (pattern_.starts_with_hole() && !widen_first()) return Verdict::no_match;
    if (pattern_.ends_with_hole() && !widen_last()) {
      // The grammar reads Python 2's `print -a` as a subtraction.
      const size_t first = tokens_in(tokens_, found_.holes.back()).begin;
      const bool is_signed = tokens_.all[first - 1].kind == Token::Kind::word &&
                             is_among(tokens_[first], "- +") && !tokens_.touches_previous(first) &&
                             tokens_.touches_previous(first + 1);
      return is_signed ? Verdict::unparsed : Verdict::no_match;
    }
    for (size_t i = 0; i < found_.holes.size(); ++i) {
      if (is_code(i) && !is_whole(i)) return Verdict::no_match;
    }
    const Span local = excerpt_.to_local(found_.span);
    const bool is_misread =
        std::ranges::any_of(excerpt_.misgrouped, [&](Span one) { return one.overlaps(local); });
    if (is_misread) return Verdict::unparsed;
    return groups_as_written(local) && !mistakes_declarator() ? Verdict::match : Verdict::no_match;
  }

 private:
  bool is_code(size_t hole) const {
    return !pattern_.holes[hole].in_string && !found_.holes[hole].empty();
  }

  /// The frame's nodes touch the ends of the text, and are no operands.
  bool is_own(NodeId id) const {
    return id != no_node && nodes_[id].begin > 0 && nodes_[id].end < nodes_.text().size();
  }

  bool widen_first() {
    Span& hole = found_.holes.front();
    const size_t next = tokens_in(tokens_, hole).end;
    const size_t after = excerpt_.to_local(tokens_.all[next].span()).begin;
    // In `if (a) -b;` the minus starts something, and has nothing on its left.
    if (tokens_.all[next].kind != Token::Kind::word && tokens_[next] != "{" &&
        tokens_[next] != ";" &&
        nodes_.beginning_at(after, kind::statement | kind::operation) != no_node) {
      return false;
    }
    const NodeId id = nodes_.ending_at(excerpt_.to_local(hole).end, an_operand | kind::literal);
    if (is_own(id)) {
      found_.span.begin = hole.begin = excerpt_.to_document(nodes_[id].span()).begin;
      return true;
    }
    // A word such as `let`, or a name to which the grammar gives no kind.
    const Token& last = tokens_.all[next - 1];
    const NodeId leaf = nodes_.exactly(excerpt_.to_local(last.span()));
    return last.kind == Token::Kind::word && last.ends_operand && leaf != no_node &&
           (nodes_[leaf].is_named || tokens_.all[next].kind == Token::Kind::word);
  }

  bool widen_last() {
    Span& hole = found_.holes.back();
    const size_t begin = excerpt_.to_local(hole).begin;
    NodeId id = nodes_.beginning_at(begin, an_operand | kind::argument);
    // After `a.` comes one name, though C++ has `a::b::c` group to the right.
    const Range range = tokens_in(tokens_, hole);
    const bool is_member = tokens_.all[range.begin].extends_operand &&
                           tokens_.all[range.begin - 1].kind == Token::Kind::mark;
    if (id == no_node && !is_member) id = nodes_.beginning_at(begin, kind::statement);
    if (is_own(id) && !(is_member && nodes_.is(id, kind::postfix))) {
      found_.span.end = hole.end = excerpt_.to_document(nodes_.core(nodes_[id].span())).end;
      return true;
    }
    // What is no operand, such as the `*p` of a declaration, goes up to its name.
    size_t last = range.begin;
    while (is_among(tokens_[last], "* ** & @")) ++last;
    if (last == tokens_.all.size()) return false;
    const Token& token = tokens_.all[last];
    if (token.kind == Token::Kind::opener && token.partner != Token::none) last = token.partner;
    found_.span.end = hole.end = tokens_.all[last].end;
    return tokens_.all[last].ends_operand;
  }

  /// Whether the tokens hold the `>` of type arguments that start before them.
  bool leaves_angles(Range range) const {
    for (size_t at = range.begin; at < range.end; ++at) {
      const Token& token = tokens_.all[at];
      if (token.partner == Token::none) continue;
      if (token.kind == Token::Kind::opener) {
        at = token.partner;
      } else if (tokens_[at] == ">") {
        const NodeId leaf = nodes_.tree().covering(excerpt_.to_local(token.span()));
        if (leaf == 0 || !nodes_.is(nodes_[leaf].parent, kind::operation)) return true;
      }
    }
    return false;
  }

  bool is_whole(size_t index) const {
    const Range range = tokens_in(tokens_, found_.holes[index]);
    if (leaves_angles(range)) return false;
    const bool is_enclosed =
        is_among(tokens_[range.begin - 1], "( [ { ,") && is_among(tokens_[range.end], ") ] } ,");
    const Span local = excerpt_.to_local(found_.holes[index]);
    if (is_enclosed) return true;
    if (const NodeId id = nodes_.exactly(local); id != no_node) {
      // The `sizeof` of `sizeof *p` is no operand of that `*`.
      const NodeId parent = nodes_[id].parent;
      return nodes_[id].is_named || id != parent + 1 || !nodes_.is(parent, kind::operation);
    }
    const NodeId holder = nodes_.tree().covering(local);
    const Kinds cut = nodes_.cut_by_begin(local) | nodes_.cut_by_end(local);
    if ((cut & a_group) != 0) return false;
    const bool has_lines = is_one_of('\n', local.of(nodes_.text()));
    if (has_lines && !pattern_.holes[index].in_brackets &&
        ((cut & kind::statement) != 0 || nodes_.are_all(local, kind::statement))) {
      return false;
    }
    // Java's `a.b` of `a.b()` is no node, but is whole.
    return !nodes_.is(holder, kind::operation) || pattern_.holes[index].is_list;
  }

  /// The pattern's `-` or `not` stands before its operand, and the code's between two.
  bool mistakes_prefix(Span local) const {
    const std::string_view start = pattern_.literals.front();
    const char second = byte_at(start, 1);
    const bool is_prefix =
        (is_one_of(byte_at(start, 0), "-+*&!~") && !is_space(second) && !is_one_of(second, "=>") &&
         (second != start[0] || start[0] == '!') && (second != '\0' || !pattern_.holes.empty())) ||
        (start.starts_with("not ") && !start.starts_with("not in"));
    if (!is_prefix) return false;
    const NodeId leaf = nodes_.tree().covering({local.begin, local.begin + 1});
    const NodeId parent = nodes_[leaf].parent;
    return leaf > 0 && !nodes_[leaf].is_named && nodes_[parent].begin < local.begin &&
           (nodes_.is(parent, a_group) || !nodes_[parent].is_named);
  }

  /// The pattern's `<` or `>` compares, and the code's is half of a pair, as in `<any>a`.
  bool mistakes_angle(Span local) const {
    for (size_t i = 1; i < found_.holes.size(); ++i) {
      if (!is_code(i) || !is_among(trim(pattern_.literals[i]), "< >")) continue;
      const Token& mark = tokens_.all[tokens_in(tokens_, found_.holes[i]).begin - 1];
      const NodeId leaf = nodes_.exactly(excerpt_.to_local(mark.span()));
      if (leaf == no_node) continue;
      const NodeId pair = nodes_[leaf].parent;
      if (!nodes_.is(pair, kind::operation) && !local.contains(nodes_[pair].span())) return true;
    }
    return false;
  }

  /// `${f}(${a})` is a call of anything, which the end of `new f(a)` is not.
  bool mistakes_new(Span local) const {
    return pattern_.starts_with_hole() && trim_left(pattern_.literals[1]).starts_with('(') &&
           is_after_new(nodes_, local);
  }

  /// The pattern is a product or a dereference, and the code declares a pointer. One that is meant
  /// for declarations has a `=` or a `;`, or is spaced as `${t} *${p}` is.
  bool mistakes_declarator() const {
    if (join(pattern_.literals, "").find_first_of("=;") != std::string::npos) return false;
    for (size_t i = 0; i < found_.holes.size(); ++i) {
      const std::string_view literal = pattern_.literals[i];
      if (!is_code(i) || !is_among(trim(literal), "* & &&")) continue;
      if (is_space(literal.front()) != is_space(literal.back())) continue;
      const Token& mark = tokens_.all[tokens_in(tokens_, found_.holes[i]).begin - 1];
      const NodeId leaf = nodes_.tree().covering(excerpt_.to_local({mark.begin, mark.begin + 1}));
      if (leaf > 0 && nodes_.is(nodes_[leaf].parent, kind::declarator)) return true;
    }
    return false;
  }

  bool groups_as_written(Span local) const {
    if (nodes_.exactly(local) != no_node) return true;
    if (mistakes_prefix(local) || mistakes_angle(local) || mistakes_new(local)) return false;
    const Range range = tokens_in(tokens_, found_.span);
    const Token& first = tokens_.all[range.begin];
    const bool starts_operand = pattern_.starts_with_hole() || first.kind != Token::Kind::mark ||
                                nodes_.beginning_at(local.begin, kind::expression) != no_node;
    // Tokens do not know that `a++` and `a!` end one.
    const bool ends_operand = tokens_.all[range.end - 1].ends_operand ||
                              nodes_.ending_at(local.end, kind::expression) != no_node;
    const Kinds left = nodes_.cut_by_begin(local);
    const Kinds right = ends_operand ? nodes_.cut_by_end(local) : 0;
    if (!pattern_.is_balanced()) return true;

    const NodeId holder = nodes_.tree().covering(local);
    const bool is_in_operation = nodes_.is(holder, kind::operation);
    if ((left & kind::statement) != 0 && pattern_.holes.size() + range.size() > 1) return false;
    // An assignment to a typed name, or the start of a statement, is no operand of anything.
    if (starts_operand && (left & kind::operation) != 0 && (left & kind::binding) == 0)
      return false;
    if ((right & (kind::operation | kind::bare_list)) != 0) return false;
    const bool has_statements =
        nodes_.beginning_at(local.begin, kind::statement) != no_node &&
        nodes_[nodes_.beginning_at(local.begin, kind::statement)].end < local.end;
    if ((right & kind::postfix) != 0 && (is_in_operation || has_statements)) return false;
    // Python's `a < b < c` is one node.
    const bool is_chained = is_in_operation && !nodes_.is(holder, kind::binding) && left == 0 &&
                            nodes_.beginning_at(local.begin, kind::expression) != no_node &&
                            nodes_.ending_at(local.end, kind::expression) != no_node &&
                            count_operators(holder) > 1 && !is_one_of('?', local.of(nodes_.text()));
    return !is_chained;
  }

  size_t count_operators(NodeId id) const {
    return static_cast<size_t>(std::ranges::count_if(
        nodes_.tree().children(id), [&](NodeId child) { return !nodes_[child].is_named; }));
  }

  Found& found_;
  const Pattern& pattern_;
  const Tokens& tokens_;
  const syntax::Excerpt& excerpt_;
  syntax::Nodes nodes_;
};

}  // namespace

Verdict judge(Found& found, const Tokens& tokens, syntax::Excerpts& excerpts) {
  found.excerpt = excerpts.around(found.span);
  return found.excerpt ? Judge(found, tokens, *found.excerpt).run() : Verdict::unparsed;
}

bool is_tail(const Found& found, const Tokens& tokens) {
  const Range range = tokens_in(tokens, found.span);
  const Token& first = tokens.all[range.begin];
  if (first.kind != Token::Kind::word) return false;
  // The `@` of a decorator selects no member.
  if (first.extends_operand && tokens.all[range.begin - 1].kind == Token::Kind::mark &&
      tokens[range.begin - 1] != "@") {
    return true;
  }
  const bool is_like_call = range.size() > 2 && tokens[range.begin + 1] == "(" &&
                            tokens.all[range.begin + 1].extends_operand &&
                            tokens.all[range.begin + 1].partner == range.end - 1;
  if (!is_like_call || !found.excerpt) return false;
  const syntax::Nodes nodes = found.excerpt->code.nodes();
  const Span local = found.excerpt->to_local(found.span);
  return (nodes.kinds_at(local) & (kind::expression | kind::statement | kind::type)) == 0 &&
         (nodes.kinds_at({local.begin, local.begin + first.span().size()}) & kind::name) != 0;
}

bool is_after_new(const syntax::Nodes& nodes, Span local) {
  const NodeId id = nodes.tree().covering(local);
  return nodes.is(id, kind::call) && nodes[id].begin < local.begin &&
         nodes[id + 1].span().of(nodes.text()) == "new";
}

Span as_statement(const syntax::Nodes& nodes, Span local) {
  const size_t next = skip_while(nodes.text(), local.end, is_space);
  const Span longer{local.begin, next + 1};
  if (byte_at(nodes.text(), next) == ';' && nodes.are_all(longer, kind::statement)) return longer;
  return local;
}

bool is_statements(const syntax::Nodes& nodes, Span local) {
  if (nodes.are_all(as_statement(nodes, local), kind::statement)) return true;
  // In Python and Go a `;` stands between statements.
  return nodes.text()[--local.end] == ';' && nodes.are_all(nodes.core(local), kind::statement);
}

}  // namespace rewright::rules::pattern
