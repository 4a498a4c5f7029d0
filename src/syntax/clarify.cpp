// Where a grammar would misread code, it is given other code of the same size and shape.

#include "syntax/clarify.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/bridges.h"
#include "syntax/grammar.h"
#include "syntax/regroup.h"

namespace rewright::syntax {
namespace {

/// The grammars of C and C++ have the sign of `-1` in the number, but not that of `-x`.
void part_signs(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = 1; i < tokens.all.size(); ++i) {
    const bool is_signed = is_among(tokens[i - 1], "+ -") && tokens.touches_previous(i);
    if (is_signed && is_digit(tokens[i].front()) && !tokens[i + 1].starts_with('\'')) {
      bridge.fill(i, i, 'x');
    }
  }
}

/// TypeScript's grammar takes `new` at the end of a line for a name, which ends a statement.
void join_lines_after_new(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = 1; i < tokens.all.size(); ++i) {
    if (tokens[i - 1] != "new" || tokens.all[i - 1].extends_operand) continue;
    const Span gap{tokens.all[i - 1].end, tokens.all[i].begin};
    bridge.text.replace(gap.begin, gap.size(), gap.size(), ' ');
  }
}

bool follows_value(const Tokens& tokens, size_t at) {
  while (at > 0 && is_among(tokens[at - 1], "! ++ --")) --at;
  return at > 0 && tokens.all[at - 1].ends_operand &&
         !is_among(tokens[at - 1], "> void delete new of");
}

/// The `>` that would close the `<` at `opener`, if only types can stand between them.
std::optional<size_t> closing_angle(const Bridge& bridge, size_t opener) {
  constexpr size_t farthest = 256;
  const Tokens& tokens = bridge.tokens;
  size_t depth = 0;
  bool is_conditional = false;
  for (size_t at = opener, steps = 0; at < tokens.all.size() && steps < farthest; ++steps) {
    const std::string_view token = tokens[at];
    is_conditional |= token == "extends";
    if (is_among(token, "< <<")) {
      depth += token.size();
    } else if (is_among(token, "> >=")) {
      if (--depth == 0) return at;
    } else if (tokens.all[at].kind == Token::Kind::closer ||
               (tokens.all[at].kind == Token::Kind::mark && !is_among(token, ", . | & - = =>") &&
                !(is_conditional && is_among(token, "? :")))) {
      break;
    }
    at = token == "<" ? at + 1 : bridge.step(at);
  }
  return std::nullopt;
}

bool may_follow_type_arguments(const Tokens& tokens, size_t at) {
  if (at == tokens.all.size() || tokens.all[at].starts_line) return true;
  if (tokens.all[at].kind == Token::Kind::word) {
    return is_among(tokens[at], "extends implements as satisfies in of instanceof");
  }
  return !is_among(tokens[at], "< > + - ++ -- ! ~") && !is_one_of(tokens[at].front(), "\"'");
}

/// Gives each `<` and `<<` that cannot open type arguments the sign of another operator, whose
/// precedence regroup() then corrects. Returns whether there was any.
bool hide_comparisons(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  bool has_any = false;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    if (!is_among(tokens[i], "< <<")) continue;
    const bool is_infix = follows_value(tokens, i);
    const std::optional<size_t> closer = closing_angle(bridge, i);
    if (closer && (!is_infix || may_follow_type_arguments(tokens, *closer + 1))) {
      i = *closer;
    } else if (is_infix) {
      bridge.fill(i, i, tokens[i] == "<" ? '^' : '=');
      has_any = true;
    }
  }
  return has_any;
}

/// The grammar sees type arguments where TypeScript does not, and then fails, or reads `a < b > -c`
/// as a subtraction.
std::optional<Tree> parse_typescript(const Frame& frame, std::string_view code, Bridge& bridge) {
  join_lines_after_new(bridge);
  std::optional<Tree> tree = parse_in(frame, bridge.text, bridge.language);
  const bool is_suspect = !tree || std::ranges::any_of(tree->nodes, [&](const Node& node) {
    return tree->names->kinds[node.kind].name == "instantiation_expression";
  });
  if (is_suspect && hide_comparisons(bridge)) {
    std::optional<Tree> other = parse_in(frame, bridge.text, bridge.language);
    if (other) tree = std::move(other);
  }
  if (tree) regroup(*tree, code, bridge.language);
  return tree;
}

bool is_macro_call(const Bridge& bridge, size_t bang) {
  const Tokens& tokens = bridge.tokens;
  return tokens[bang] == "!" && tokens.touches_previous(bang) && bridge.is_word(bang - 1) &&
         is_among(tokens[bang + 1], "( [") && tokens.all[bang + 1].partner != Token::none &&
         (tokens[bang - 1] == "try" || !is_keyword(&bridge.language, tokens[bang - 1]));
}

/// `vec![a; n]` becomes `vec (a, n)`.
void make_call(Bridge& bridge, size_t bang) {
  const Tokens& tokens = bridge.tokens;
  const size_t closer = tokens.all[bang + 1].partner;
  if (tokens[bang - 1] == "try") bridge.fill(bang - 1, bang - 1, 'x');
  bridge.fill(bang, bang, ' ');
  bridge.fill(bang + 1, bang + 1, '(');
  bridge.fill(closer, closer, ')');
  for (size_t i = bang + 2; i < closer; i = bridge.step(i)) {
    if (tokens[i] == ";") bridge.fill(i, i, ',');
  }
}

std::optional<Tree> parse_rust(const Frame& frame, std::string_view code, Bridge& bridge) {
  constexpr size_t most_tried_alone = 16;
  const Tokens& tokens = bridge.tokens;
  std::vector<size_t> bangs;
  for (size_t i = tokens.all.size(); i > 1; --i) {
    if (is_macro_call(bridge, i - 1)) bangs.push_back(i - 1);
  }
  for (const size_t bang : bangs) make_call(bridge, bang);
  std::optional<Tree> tree = parse_in(frame, bridge.text, bridge.language);
  if (tree || bangs.empty()) return tree;
  tree = parse_in(frame, code, bridge.language);
  if (!tree || bangs.size() == 1 || bangs.size() > most_tried_alone) return tree;
  bridge.text = code;
  for (const size_t bang : bangs) {
    const std::string before = bridge.text;
    make_call(bridge, bang);
    if (std::optional<Tree> better = parse_in(frame, bridge.text, bridge.language)) {
      tree = std::move(better);
    } else {
      bridge.text = before;
    }
  }
  return tree;
}

bool may_be_misread(std::string_view code, Parser parser) {
  const auto has_any = [&](std::string_view marks) {
    return code.find_first_of(marks) != code.npos;
  };
  switch (parser) {
    case Parser::c:
    case Parser::cpp:
      return has_any("+-)");
    case Parser::java:
      return has_any("+-");
    case Parser::rust:
      return has_any("!");
    case Parser::tsx:
    case Parser::typescript:
      return has_any("<") || code.find("new") != code.npos;
    default:
      return false;
  }
}

}  // namespace

std::optional<Tree> parse_clarified(const Frame& frame, std::string_view code,
                                    const Language& language, NameUses& uses) {
  const Parser parser = language.syntax.parser;
  std::string clear(code);
  if (may_be_misread(code, parser)) {
    const Document document("", code, &language);
    Bridge bridge{language, document.operands(), std::move(clear)};
    if (parser == Parser::rust) return parse_rust(frame, code, bridge);
    if (parser == Parser::tsx || parser == Parser::typescript) {
      return parse_typescript(frame, code, bridge);
    }
    settle_casts(bridge, uses);
    if (parser != Parser::java) part_signs(bridge);
    clear = std::move(bridge.text);
  }
  std::optional<Tree> tree = parse_in(frame, clear, language);
  if (tree) regroup(*tree, code, language);
  return tree;
}

}  // namespace rewright::syntax
