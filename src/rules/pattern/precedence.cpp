#include "rules/pattern/precedence.h"

#include <algorithm>
#include <array>

#include "rewright/text/word_list.h"
#include "rules/pattern/directives.h"

namespace rewright::rules::pattern {
namespace {

constexpr int comparison = 3;
constexpr int product = 5;
constexpr int power = 6;
constexpr int prefix = 7;
constexpr int suffix = 8;

/// A mark that parts operands, and takes none.
bool is_separator(std::string_view mark) {
  return is_among(mark, ", ; : = => -> := <- += -= *= /= %= &= |= ^= <<= >>= **= //= &&= ||= ?\?=");
}

bool is_loose_mark(const Tokens& tokens, size_t at) {
  return tokens.all[at].kind == Token::Kind::mark && !tokens.all[at].extends_operand;
}

/// As a neighbour. Languages differ most on the operators for bits, and on words.
int grip_of(const Tokens& tokens, size_t at) {
  if (is_among(tokens[at], "not await typeof void sizeof instanceof as satisfies ^")) return prefix;
  const size_t level = precedence(tokens, at);
  if (level == no_operator) {
    return is_loose_mark(tokens, at) && !is_separator(tokens[at]) ? prefix : -1;
  }
  if (tokens.all[at].starts_line && tokens.all[at].kind == Token::Kind::word) return -1;
  return is_among(tokens[at], "<< & |") ? product : static_cast<int>(level);
}

bool ends_cast(const Tokens& tokens, size_t at) {
  const uint32_t opener = tokens.all[at].partner;
  return tokens[at] == ")" && opener != Token::none && !tokens.all[opener].extends_operand &&
         !tokens.all[at + 1].starts_line && (opener == 0 || !tokens.all[opener - 1].ends_operand) &&
         !is_among(tokens[opener - 1], "if while for unless until when");
}

}  // namespace

size_t precedence(const Tokens& tokens, size_t at) {
  constexpr std::array<std::string_view, no_operator> levels = {
      "? if else", "|| or ??", "&& and", "== != === !== < > <= >= << & | ^ in is",
      "+ -",       "* / % //", "**"};
  if (at >= tokens.all.size() || tokens.all[at].extends_operand) return no_operator;
  if (tokens[at] == "not") return 2;
  const bool is_binary =
      at > 0 && tokens.all[at - 1].ends_operand && tokens.all[at].partner == Token::none;
  size_t level = is_binary && tokens[at].size() <= 4 ? 0 : no_operator;
  while (level < no_operator && !is_among(tokens[at], levels[level])) ++level;
  return level;
}

Operators operators_in(const Tokens& tokens, Range range) {
  Operators found;
  // `(T)(a)` may be a cast.
  const size_t closer = tokens[range.begin] == "(" ? tokens.all[range.begin].partner : range.end;
  found.has_prefix = closer + 1 < range.end && tokens[closer + 1] == "(";
  for (size_t at = range.begin; at < range.end; ++at) {
    const Token& token = tokens.all[at];
    const bool follows_operand = at > range.begin && tokens.all[at - 1].ends_operand;
    size_t level = follows_operand || tokens[at] == "not" ? precedence(tokens, at) : no_operator;
    if (level == no_operator && !token.extends_operand) {
      // An operator that is not known, such as Lua's `..` or Kotlin's `to`, may be the loosest.
      if (follows_operand && token.kind != Token::Kind::closer && tokens[at] != ";") level = 0;
      found.has_prefix |= is_loose_mark(tokens, at) || is_among(tokens[at], "await typeof");
    }
    if (level != no_operator || is_loose_mark(tokens, at)) found.all += tokens[at];
    found.loosest = std::min(found.loosest, level);
    if (token.kind == Token::Kind::opener && token.partner != Token::none) at = token.partner;
  }
  return found;
}

Neighbours neighbours_of(const Tokens& tokens, Range range) {
  Neighbours found;
  const size_t before = code_before(tokens, range.begin);
  if (before < tokens.all.size() && !tokens.all[range.begin].starts_statement) {
    if (tokens.all[range.begin].extends_operand) {
      found.left = suffix;
    } else if (!tokens.all[range.begin].starts_line || precedence(tokens, before) != no_operator) {
      found.left = ends_cast(tokens, before) ? prefix : grip_of(tokens, before);
    }
  }
  const size_t next = code_after(tokens, range.end - 1);
  if (next < tokens.all.size() && !tokens.all[next].starts_statement) {
    const Token& after = tokens.all[next];
    if (after.extends_operand) {
      found.right = suffix;
    } else if (!after.starts_line || precedence(tokens, next) != no_operator) {
      found.right = grip_of(tokens, next);
    }
  }
  return found;
}

bool has_operator_past_directive(const Tokens& tokens, Range range) {
  if (tokens.directives.empty()) return false;
  const Neighbours outer = neighbours_of(tokens, range);
  return (outer.left >= 0 && code_before(tokens, range.begin) != range.begin - 1) ||
         (outer.right >= 0 && code_after(tokens, range.end - 1) != range.end);
}

bool is_in_angles(const Tokens& tokens, Range range) {
  constexpr size_t farthest = 256;
  for (size_t at = range.end, steps = 0; at < tokens.all.size() && steps < farthest; ++steps) {
    const Token& token = tokens.all[at];
    if (token.kind == Token::Kind::closer || tokens[at] == ";") return tokens[at] == ">";
    const bool is_pair = token.kind == Token::Kind::opener && token.partner != Token::none;
    at = (is_pair ? token.partner : at) + 1;
  }
  return false;
}

bool may_regroup(const Operators& inner, Neighbours outer) {
  if (inner.has_prefix && outer.right >= power) return true;
  if (inner.loosest == no_operator) return false;
  const auto level = static_cast<int>(inner.loosest);
  const bool groups_left = level != 0 && level != comparison && level != power;
  return outer.left >= level || outer.right > level || (outer.right == level && !groups_left);
}

}  // namespace rewright::rules::pattern
