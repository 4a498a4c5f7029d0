#include "rules/pattern/bodies.h"

#include "rewright/syntax/grouping.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "rules/pattern/directives.h"

namespace rewright::rules::pattern {
namespace {

/// What stands in no brackets.
struct Outline {
  size_t statements = 0;
  size_t open_ifs = 0;  ///< Those that have no `else`.
};

Outline outline_of(const Tokens& tokens, Range range) {
  Outline outline{range.empty() ? 0U : 1U};
  bool has_do = false;
  for (size_t at = range.begin; at < range.end; ++at) {
    has_do |= tokens[at] == "do";
    if (tokens[at] == "if") ++outline.open_ifs;
    if (tokens[at] == "else" && outline.open_ifs > 0) --outline.open_ifs;
    const Token& token = tokens.all[at];
    if (token.kind == Token::Kind::opener && token.partner != Token::none) at = token.partner;
    if (at + 1 >= range.end || !is_among(tokens[at], "; }")) continue;
    const bool goes_on =
        is_among(tokens[at + 1], "else catch finally as in instanceof satisfies") ||
        (has_do && tokens[at + 1] == "while") ||
        (tokens[at] == "}" && tokens.all[at + 1].kind != Token::Kind::word);
    if (!goes_on) ++outline.statements;
  }
  return outline;
}

}  // namespace

bool starts_bare_body(const syntax::Document& code, size_t at) {
  const Tokens& tokens = code.operands();
  const size_t before = code_before(tokens, at);
  if (before >= tokens.all.size() || !syntax::has_braceless_bodies(code.language())) return false;
  if (tokens.all[at].kind == Token::Kind::mark && !is_among(tokens[at], "* ** ++ --")) return false;
  const size_t opener = tokens.all[before].partner;
  if (tokens[before] != ")" || opener == Token::none) return is_among(tokens[before], "else do");
  if (is_among(tokens[opener - 1], "if for foreach while with await constexpr")) return true;
  if (!code.has(syntax::feature::directives)) return false;
  const std::string_view head = indent_of(tokens.text, tokens.all[opener].begin);
  const size_t head_end = static_cast<size_t>(head.data() - tokens.text.data()) + head.size();
  if (byte_at(tokens.text, head_end) == '#') return false;
  if (!tokens.all[at].starts_line) {
    return tokens.all[opener].extends_operand && tokens.all[at].kind == Token::Kind::word;
  }
  return indent_of(tokens.text, tokens.all[at].begin).size() > head.size();
}

size_t block_keyword(const Tokens& tokens, size_t at) {
  while (at > 0 && !tokens.all[at].starts_statement) --at;
  return tokens[at] == "async" ? at + 1 : at;
}

bool follows_attribute(const syntax::Document& code, size_t at) {
  const Tokens& tokens = code.operands();
  if (at == 0 || !syntax::has_grammar(code.language()) || is_among(tokens[at], "@ #")) return false;
  const Token& before = tokens.all[at - 1];
  if (tokens[at - 1] == "]" && tokens[size_t{before.partner} - 1] == "#") return true;
  return before.ends_operand && tokens[before.operand] == "@" &&
         tokens.all[before.operand].starts_line;
}

bool breaks_bare_body(const syntax::Document& code, Range match, const Tokens& draft) {
  const Tokens& tokens = code.operands();
  // Rust's `#[cfg(a)]` governs one statement, as an `if` does.
  const bool has_attribute = follows_attribute(code, match.begin) && tokens[match.begin - 1] == "]";
  if (!has_attribute && !starts_bare_body(code, match.begin)) return false;
  const Outline was = outline_of(tokens, match);
  const Outline now = outline_of(draft, {0, draft.all.size()});
  if (now.statements == 0) return tokens[match.end - 1] == ";";
  const bool precedes_else = tokens[match.end + (tokens[match.end] == ";" ? 1 : 0)] == "else";
  return now.statements > was.statements || (precedes_else && now.open_ifs > was.open_ifs);
}

}  // namespace rewright::rules::pattern
