#include "rewright/syntax/brackets.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/token_marks.h"

namespace rewright::syntax {
namespace {

void make_pair_of(Tokens& tokens, uint32_t opener, uint32_t closer) {
  tokens.all[opener].kind = Token::Kind::opener;
  tokens.all[opener].partner = closer;
  tokens.all[closer].kind = Token::Kind::closer;
  tokens.all[closer].partner = opener;
}

void pair_brackets(Tokens& tokens) {
  constexpr size_t most_unclosed = 4;
  BracketStack stack(most_unclosed);
  for (uint32_t i = 0; i < tokens.all.size(); ++i) {
    const Token& token = tokens.all[i];
    if (token.kind != Token::Kind::opener && token.kind != Token::Kind::closer) continue;
    const size_t shape =
        token.is_quoted ? BracketStack::quotes : bracket_shape(tokens[i].front()).value_or(0);
    if (token.kind == Token::Kind::opener) {
      stack.open(shape, i);
    } else if (const std::optional<size_t> opener = stack.close(shape)) {
      make_pair_of(tokens, static_cast<uint32_t>(*opener), i);
    }
  }
}

/// Pairs `<` and `>` around what can only be type arguments, so that `map<a, b>` hides its comma.
void pair_angles(Tokens& tokens) {
  struct Angle {
    uint32_t index;
    size_t depth;
  };
  std::vector<Angle> open;
  size_t depth = 0;
  for (uint32_t i = 1; i < tokens.all.size(); ++i) {
    const Token& token = tokens.all[i];
    const std::string_view text = tokens[i];
    const char mark = text.size() == 1 ? text[0] : '\0';
    if (token.kind == Token::Kind::word || (open.empty() && mark != '<')) continue;
    const bool is_inside = !open.empty() && open.back().depth == depth;
    const bool precedes_word =
        tokens.touches_previous(i + 1) && tokens.all[i + 1].kind == Token::Kind::word;
    if (token.kind == Token::Kind::opener) {
      ++depth;
    } else if (mark == '<' && tokens.touches_previous(i) &&
               (tokens.all[i - 1].kind == Token::Kind::word || tokens[i - 1] == "::")) {
      open.push_back({i, depth});
    } else if (mark == '>' && is_inside && !precedes_word) {
      make_pair_of(tokens, open.back().index, i);
      open.pop_back();
    } else if (token.kind == Token::Kind::closer || (is_inside && token.kind == Token::Kind::mark &&
                                                     !is_among(text, ":: , * ** & . ... ? ' |"))) {
      while (!open.empty() && open.back().depth == depth) open.pop_back();
      if (token.kind == Token::Kind::closer && depth > 0) --depth;
    }
  }
}

/// How the token changes the depth in paired brackets.
int depth_step(const Token& token) {
  if (token.partner == Token::none) return 0;
  return token.kind == Token::Kind::opener ? 1 : -1;
}

void mark_statements(Tokens& tokens, const Language* language) {
  const bool ends_at_any_break = has_feature(language, feature::indented_blocks);
  if (!ends_at_any_break && !has_feature(language, feature::line_statements)) return;
  int depth = 0;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    Token& token = tokens.all[i];
    if (i > 0 && token.starts_line) {
      const Token::Kind previous = tokens.all[i - 1].kind;
      token.starts_statement = ends_at_any_break
                                   ? depth == 0
                                   : is_among(tokens[i], "( [") && previous != Token::Kind::mark &&
                                         previous != Token::Kind::opener;
    }
    depth += depth_step(token);
  }
}

/// The token that ends the names which the one at `i` binds, or nothing if it binds none.
std::string_view bindings_closer(const Tokens& tokens, size_t i, bool has_bars) {
  if (has_bars) {
    const bool opens =
        tokens[i] == "|" && i > 0 && is_among(tokens[i - 1], "( [ { , = => : & mut move async do");
    return opens ? "|" : "";
  }
  if (tokens[i] == "lambda") return ":";
  return tokens[i] == "for" ? "in" : "";
}

}  // namespace

void pair_bindings(Tokens& tokens, const Language* language) {
  const bool has_bars = has_feature(language, feature::closure_bars);
  if (!has_bars && !has_feature(language, feature::indented_blocks) && language != nullptr) return;
  struct Open {
    uint32_t index;
    int depth;
    std::string_view closer;
  };
  std::vector<Open> open;
  int depth = 0;
  for (uint32_t i = 0; i < tokens.all.size(); ++i) {
    depth += depth_step(tokens.all[i]);
    if (open.empty() && !is_one_of(tokens.text[tokens.all[i].begin], "|lf")) continue;
    const bool ends_all =
        !open.empty() && ((depth == 0 && tokens.all[i].starts_line) || is_among(tokens[i], "; =>"));
    while (!open.empty() && open.back().depth > depth - (ends_all ? 1 : 0)) open.pop_back();
    if (!open.empty() && open.back().depth == depth && tokens[i] == open.back().closer) {
      tokens.all[open.back().index].bindings_end = i;
      open.pop_back();
    } else if (const std::string_view closer = bindings_closer(tokens, i, has_bars);
               !closer.empty()) {
      open.push_back({i, depth, closer});
    }
  }
}

void pair_tokens(Tokens& tokens, const Language* language) {
  pair_brackets(tokens);
  if (!has_feature(language, feature::plain_angles)) pair_angles(tokens);
  mark_statements(tokens, language);
}

}  // namespace rewright::syntax
