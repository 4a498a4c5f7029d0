#include "rules/pattern/directives.h"

#include <algorithm>

namespace rewright::rules::pattern {
namespace {

/// A branch of more tokens than this holds whole statements, and is not worth passing over.
constexpr size_t longest_branch = 2000;

bool starts_directive(const Tokens& tokens, size_t at) {
  return tokens[at] == "#" && std::ranges::binary_search(tokens.directives, tokens.all[at].begin);
}

size_t first_in_line(const Tokens& tokens, size_t at) {
  const size_t lowest = at - std::min(at, longest_branch);
  while (at > lowest && !tokens.all[at].starts_line) --at;
  return at;
}

bool opens_branches(std::string_view word) { return word.starts_with("if"); }
bool starts_other_branch(std::string_view word) { return word.starts_with("el"); }

}  // namespace

size_t code_before(const Tokens& tokens, size_t at) {
  if (tokens.directives.empty() || !tokens.all[at].starts_line) return at - 1;
  const size_t start = at;
  size_t open = 0;  // The `#if`s to reach before a token counts.
  while (at > 0 && start - at < longest_branch) {
    const size_t line = first_in_line(tokens, at - 1);
    if (starts_directive(tokens, line)) {
      const std::string_view word = tokens[line + 1];
      if (open == 0 ? starts_other_branch(word) : word == "endif") ++open;
      if (open > 0 && opens_branches(word)) --open;
    } else if (open == 0) {
      return at - 1;
    }
    at = line;
  }
  return SIZE_MAX;
}

size_t code_after(const Tokens& tokens, size_t at) {
  const size_t start = at++;
  size_t open = 0;  // The `#endif`s to reach before a token counts.
  while (at < tokens.all.size() && at - start < longest_branch) {
    if (starts_directive(tokens, at)) {
      const std::string_view word = tokens[at + 1];
      if (open == 0 ? starts_other_branch(word) : opens_branches(word)) ++open;
      if (open > 0 && word == "endif") --open;
    } else if (open == 0) {
      return at;
    }
    for (++at; at < tokens.all.size() && !tokens.all[at].starts_line;) ++at;
  }
  return SIZE_MAX;
}

bool has_bare_parameter(const Tokens& tokens, Range range) {
  const size_t line = first_in_line(tokens, range.begin);
  const size_t opener = line + 3;
  if (!starts_directive(tokens, line) || tokens[line + 1] != "define" || tokens[opener] != "(" ||
      !tokens.touches_previous(opener) || tokens.all[opener].partner == Token::none) {
    return false;
  }
  for (size_t at = range.begin; at < range.end; ++at) {
    const Token& token = tokens.all[at];
    if (token.kind == Token::Kind::opener && token.partner != Token::none) at = token.partner;
    if (token.kind != Token::Kind::word || token.extends_operand || tokens[at + 1] == "(") continue;
    for (size_t name = opener + 1; name < tokens.all[opener].partner; ++name) {
      if (tokens[name] == tokens[at]) return true;
    }
  }
  return false;
}

}  // namespace rewright::rules::pattern
