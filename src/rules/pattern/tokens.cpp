#include "rules/pattern/tokens.h"

#include <algorithm>
#include <array>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::pattern {
namespace {

using Kind = Token::Kind;
using syntax::Region;

bool is_word_byte(char c) { return is_name_byte(c) || c == '$'; }

size_t word_end(std::string_view text, size_t begin) {
  size_t end = skip_while(text, begin, is_word_byte);
  if (!is_digit(text[begin])) return end;
  while (is_digit(byte_at(text, end + 1)) &&
         (is_one_of(text[end], ".'") ||
          (is_one_of(text[end], "+-") && is_one_of(text[end - 1], "eE") &&
           byte_at(text, begin + 1) != 'x'))) {
    end = skip_while(text, end + 1, is_word_byte);
  }
  return end;
}

size_t mark_size(std::string_view rest) {
  // `>>` is missing, as it also closes two lists of type arguments.
  constexpr std::string_view operators =
      "=== !== <<= >>= **= //= &&= ||= ?\?= <=> ... ?-> == != <= >= && || ++ -- += -= *= /= %= &= "
      "|= "
      "^= << -> => :: := ** // ?? ?. ..";
  if (!is_one_of(byte_at(rest, 1), "=<>*/&|?.+-:")) return 1;
  if (rest.size() >= 3 && is_among(rest.substr(0, 3), operators)) return 3;
  return is_among(rest.substr(0, 2), operators) ? 2 : 1;
}

class Splitter {
 public:
  Splitter(const syntax::Document& code, Tokens& tokens)
      : tokens_(tokens),
        guesses_quotes_(code.language() == nullptr),
        is_rust_(code.is_in("rust")),
        has_preprocessor_(!guesses_quotes_ &&
                          is_among(syntax::name_of(*code.language()),
                                   "c cpp cuda objective-c csharp shader swift")) {}

  void split_code(size_t end) {
    const std::string_view text = tokens_.text.substr(0, end);
    while (at_ < end) {
      const char c = text[at_];
      if (c == '\\' && byte_at(text, at_ + 1) == '\n') {
        at_ += 2;
      } else if (is_space(c)) {
        at_line_start_ = at_line_start_ || c == '\n';
        ++at_;
      } else if (is_word_byte(c)) {
        add(Kind::word, word_end(text, at_));
      } else if (is_one_of(c, "([{)]}")) {
        add(is_one_of(c, "([{") ? Kind::opener : Kind::closer, at_ + 1);
      } else if (!guesses_quotes_ || !take_quoted()) {
        if (c == '#' && at_line_start_ && has_preprocessor_) tokens_.directives.push_back(at_);
        add(Kind::mark, at_ + (c == '?' && is_rust_ ? 1 : mark_size(text.substr(at_))));
      }
    }
  }

  void take(const Region& region) {
    if (region.kind == Region::Kind::line_comment || region.kind == Region::Kind::block_comment) {
      tokens_.comments.push_back(region.span.begin);
      at_ = region.span.end;
      return;
    }
    constexpr std::array by_piece{Kind::string, Kind::opener, Kind::between_fields, Kind::closer};
    add(by_piece[static_cast<size_t>(region.piece)], region.span.end);
    tokens_.all.back().is_quoted = true;
  }

 private:
  void add(Kind kind, size_t end) {
    tokens_.all.push_back({.begin = static_cast<uint32_t>(at_),
                           .end = static_cast<uint32_t>(end),
                           .kind = kind,
                           .starts_line = at_line_start_});
    at_line_start_ = false;
    at_ = end;
  }

  bool take_quoted() {
    const std::string_view text = tokens_.text;
    const char quote = text[at_];
    if (quote != '"' && (quote != '\'' || is_name_byte(byte_at(text, at_ - 1)))) return false;
    size_t& unclosed_until = unclosed_until_[quote == '"' ? 0 : 1];
    if (at_ < unclosed_until) return false;
    size_t end = at_ + 1;
    while (end < text.size() && text[end] != quote && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    if (byte_at(text, end) != quote) {
      unclosed_until = end;
      return false;
    }
    take({.span = {at_, end + 1}});
    return true;
  }

  Tokens& tokens_;
  bool guesses_quotes_;
  bool is_rust_;  ///< Where `?.` is two operators.
  bool has_preprocessor_;
  size_t at_ = 0;
  bool at_line_start_ = true;
  std::array<size_t, 2> unclosed_until_{};
};

bool touches_previous(const Tokens& tokens, size_t index) {
  return index > 0 && index < tokens.all.size() &&
         tokens.all[index - 1].end == tokens.all[index].begin;
}

void make_pair_of(Tokens& tokens, uint32_t opener, uint32_t closer) {
  tokens.all[opener].kind = Kind::opener;
  tokens.all[opener].partner = closer;
  tokens.all[closer].kind = Kind::closer;
  tokens.all[closer].partner = opener;
}

/// A closer that fits none of the last few openers is left without a partner, as are openers that
/// it passes over.
void pair_brackets(Tokens& tokens) {
  constexpr size_t most_unclosed = 4;
  const auto shape = [&](uint32_t index) {
    return tokens.all[index].is_quoted ? 3 : std::string_view("([{ )]}").find(tokens[index]) % 4;
  };
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < tokens.all.size(); ++i) {
    if (tokens.all[i].kind == Kind::opener) open.push_back(i);
    if (tokens.all[i].kind != Kind::closer) continue;
    for (size_t depth = open.size(); depth > 0 && open.size() - depth < most_unclosed; --depth) {
      if (shape(open[depth - 1]) != shape(i)) continue;
      make_pair_of(tokens, open[depth - 1], i);
      open.resize(depth - 1);
      break;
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
    const bool is_inside = !open.empty() && open.back().depth == depth;
    const bool precedes_word =
        touches_previous(tokens, i + 1) && tokens.all[i + 1].kind == Kind::word;
    if (token.kind == Kind::opener) {
      ++depth;
    } else if (text == "<" && touches_previous(tokens, i) &&
               (tokens.all[i - 1].kind == Kind::word || tokens[i - 1] == "::")) {
      open.push_back({i, depth});
    } else if (text == ">" && is_inside && !precedes_word) {
      make_pair_of(tokens, open.back().index, i);
      open.pop_back();
    } else if (token.kind == Kind::closer || (is_inside && token.kind == Kind::mark &&
                                              !is_among(text, ":: , * ** & . ... ? ' |"))) {
      while (!open.empty() && open.back().depth == depth) open.pop_back();
      if (token.kind == Kind::closer && depth > 0) --depth;
    }
  }
}

bool is_python(std::string_view language) { return is_among(language, "python bazel"); }

/// How the token changes the depth in paired brackets.
int depth_step(const Token& token) {
  if (token.partner == Token::none) return 0;
  return token.kind == Kind::opener ? 1 : -1;
}

void mark_statements(Tokens& tokens, std::string_view language) {
  const bool ends_at_any_break = is_python(language);
  if (!ends_at_any_break && !is_among(language, "go ruby kotlin swift")) return;
  int depth = 0;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    Token& token = tokens.all[i];
    if (i > 0 && token.starts_line) {
      const Kind previous = tokens.all[i - 1].kind;
      token.starts_statement =
          ends_at_any_break
              ? depth == 0
              : is_among(tokens[i], "( [") && previous != Kind::mark && previous != Kind::opener;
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

/// Finds the lists of names that have commas but no brackets: `lambda a, b:`, `for a, b in`, `|a,
/// b|`.
void pair_bindings(Tokens& tokens, std::string_view language) {
  const bool has_bars = is_among(language, "rust ruby");
  if (!has_bars && !is_python(language) && !language.empty()) return;
  struct Open {
    uint32_t index;
    int depth;
    std::string_view closer;
  };
  std::vector<Open> open;
  int depth = 0;
  for (uint32_t i = 0; i < tokens.all.size(); ++i) {
    depth += depth_step(tokens.all[i]);
    const bool ends_all = (depth == 0 && tokens.all[i].starts_line) || is_among(tokens[i], "; =>");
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

bool is_keyword(std::string_view word) {
  return is_among(word,
                  "return if elif else while for in is not and or yield await case throw raise "
                  "assert del with do import from unless until when then switch lambda typeof");
}

class OperandMarker {
 public:
  OperandMarker(Tokens& tokens, std::string_view language)
      : tokens_(tokens), is_go_(language == "go"), joins_strings_(is_python(language)) {
    if (is_python(language)) selectors_ = ".";
    if (language == "php" || language == "perl") selectors_ = "-> ?-> ::";
    if (language == "lua") selectors_ = ". :";
    if (language == "ruby") selectors_ = ". ::";
  }

  void mark() {
    for (uint32_t i = 0; i < tokens_.all.size(); ++i) {
      Token& token = tokens_.all[i];
      token.extends_operand = i > 0 && extends(i);
      token.operand = token.extends_operand ? tokens_.all[i - 1].operand : i;
      if (token.kind == Kind::closer && token.partner != Token::none) {
        token.operand = tokens_.all[token.partner].operand;
        token.ends_operand = true;
      } else if (token.kind == Kind::word) {
        token.ends_operand = token.extends_operand || !is_keyword(tokens_[i]);
      } else {
        token.ends_operand = token.kind == Kind::string || (token.extends_operand && is_suffix(i));
      }
    }
  }

 private:
  /// The `?` of `a()?.b`, and the `!` of `a!.b` and `vec![]`.
  bool is_suffix(size_t i) const {
    return is_among(tokens_[i], "! ?") && touches_previous(tokens_, i) &&
           touches_previous(tokens_, i + 1) &&
           (tokens_[i + 1] == "." || (tokens_[i] == "!" && is_among(tokens_[i + 1], "( [")));
  }

  /// The `int` of Go's `[]int{1}`, and the `*` of `map[string]*T{}`.
  bool continues_go_type(size_t i) const {
    if (!is_go_ || tokens_[i - 1] != "]" || !touches_previous(tokens_, i)) return false;
    return is_among(tokens_[tokens_.all[i - 1].operand], "[ map") &&
           (tokens_[i] == "*" || tokens_.all[i].kind == Kind::word);
  }

  /// A string after its tag, or after a string that Python joins it to.
  bool string_extends(size_t i) const {
    const Token& previous = tokens_.all[i - 1];
    if (!previous.ends_operand || tokens_.all[i].starts_statement) return false;
    return previous.is_quoted ? joins_strings_
                              : previous.kind == Kind::word && touches_previous(tokens_, i);
  }

  /// The `@` of `@name`, or the `::` of `::name`.
  bool follows_sigil(size_t i) const {
    if (!touches_previous(tokens_, i)) return false;
    if (tokens_[i - 1] == "::") return is_among("::", selectors_);
    return tokens_[i - 1] == "@" &&
           !(i > 1 && tokens_.all[i - 2].ends_operand && touches_previous(tokens_, i - 1));
  }

  bool bracket_extends(size_t i) const {
    const Token& previous = tokens_.all[i - 1];
    if (!previous.ends_operand) return false;
    if (touches_previous(tokens_, i)) return tokens_[i] != "{" || tokens_[i - 1] != ")";
    return !is_go_ && previous.kind == Kind::word && tokens_[i] != "{" &&
           !tokens_.all[i].starts_line;
  }

  bool extends(size_t i) const {
    const Token& token = tokens_.all[i];
    const Token& previous = tokens_.all[i - 1];
    const bool touches = touches_previous(tokens_, i);
    const bool follows_selector = previous.kind == Kind::mark && previous.extends_operand;
    if (continues_go_type(i) || (follows_selector && tokens_[i] == "#")) return true;
    if (token.kind == Kind::word) {
      return follows_selector || follows_sigil(i) ||
             (tokens_[i - 1] == "new" && !token.starts_line && !is_keyword(tokens_[i]));
    }
    if (token.kind == Kind::string || (token.kind == Kind::opener && token.is_quoted)) {
      return string_extends(i);
    }
    if (token.kind == Kind::opener) {
      return token.partner != Token::none && (follows_selector || bracket_extends(i));
    }
    if (token.kind != Kind::mark || !previous.ends_operand || i + 1 == tokens_.all.size())
      return false;
    const bool selects = tokens_.all[i + 1].kind == Kind::word || tokens_[i] == "?." ||
                         is_among(tokens_[i + 1], "( < #");
    // With spaces around it, `->` is the arrow of a lambda or a return type.
    const bool is_arrow = tokens_[i] == "->" && !touches && !token.starts_line;
    return (selects && !is_arrow && is_among(tokens_[i], selectors_)) || is_suffix(i);
  }

  Tokens& tokens_;
  bool is_go_;
  bool joins_strings_;
  std::string_view selectors_ = ". ?. -> ::";
};

}  // namespace

Tokens::Tokens(const syntax::Document& code) : text(code.text()) {
  if (text.size() >= Token::none) {
    fail("{} is too large for a pattern; exclude it, or use a regex", code.path());
  }
  Splitter splitter(code, *this);
  for (const Region& region : code.regions()) {
    splitter.split_code(region.span.begin);
    splitter.take(region);
  }
  splitter.split_code(text.size());
  pair_brackets(*this);
  const std::string_view language =
      code.language() == nullptr ? "" : syntax::name_of(*code.language());
  if (!is_among(language, "python bazel ruby perl php lua shell sql go r")) pair_angles(*this);
  mark_statements(*this, language);
  pair_bindings(*this, language);
  OperandMarker(*this, language).mark();
}

}  // namespace rewright::rules::pattern
