#pragma once

// What tokens alone can tell of how operators bind, as far as languages agree.

#include <string>

#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

constexpr size_t first_arithmetic = 4;
constexpr size_t no_operator = 7;

/// Higher binds tighter; `no_operator` for a token that is no binary operator, nor `not`.
size_t precedence(const Tokens& tokens, size_t at);

/// The operators of some code that stand in none of its brackets.
struct Operators {
  size_t loosest = no_operator;
  bool has_prefix = false;
  std::string all;
};
Operators operators_in(const Tokens& tokens, Range range);

/// How tightly what stands on either side of some code takes hold of it. Negative for not at all.
struct Neighbours {
  int left = -1;
  int right = -1;
};
Neighbours neighbours_of(const Tokens& tokens, Range range);

/// Whether such a neighbour stands past a preprocessor line, where an excerpt ends.
bool has_operator_past_directive(const Tokens& tokens, Range range);

/// Whether the innermost brackets around the code are those of type arguments.
bool is_in_angles(const Tokens& tokens, Range range);

/// Whether a neighbour may bind tighter than one of the operators.
bool may_regroup(const Operators& inner, Neighbours outer);

}  // namespace rewright::rules::pattern
