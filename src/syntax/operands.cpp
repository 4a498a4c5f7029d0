#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/grammar.h"
#include "syntax/token_marks.h"

namespace rewright::syntax {
namespace {

class OperandMarker {
 public:
  OperandMarker(Tokens& tokens, const Language* language)
      : tokens_(tokens),
        language_(language),
        has_bracket_types_(has_feature(language, feature::bracket_types)),
        joins_strings_(has_feature(language, feature::indented_blocks)),
        has_try_(has_feature(language, feature::try_operator)),
        selectors_(language == nullptr ? Syntax().selectors : language->syntax.selectors),
        selector_bytes_(selectors_) {}

  void mark() {
    for (uint32_t i = 0; i < tokens_.all.size(); ++i) {
      Token& token = tokens_.all[i];
      token.extends_operand = i > 0 && extends(i);
      token.operand = token.extends_operand ? tokens_.all[i - 1].operand : i;
      if (token.kind == Token::Kind::closer && token.partner != Token::none) {
        token.operand = tokens_.all[token.partner].operand;
        token.ends_operand = true;
      } else if (token.kind == Token::Kind::word) {
        token.ends_operand = token.extends_operand || !is_statement_word(tokens_[i]);
      } else {
        token.ends_operand =
            token.kind == Token::Kind::string || (token.extends_operand && is_suffix(i));
      }
    }
  }

 private:
  /// A word that an operand follows. Where the keywords are known, Java's `in` is a name.
  bool is_statement_word(std::string_view word) const {
    if (word.size() < 2 || word.size() > 6 ||
        !std::ranges::all_of(word, [](char c) { return is_lower(c); }) ||
        !is_among(word,
                  "return if elif else while for in is not and or yield await case throw raise "
                  "assert del with do import from unless until when then switch lambda typeof")) {
      return false;
    }
    return !has_grammar(language_) || is_keyword(language_, word) ||
           is_among(word, "yield await case");
  }

  /// The `?` of `a()?.b`, and the `!` of `a!.b` and `vec![]`.
  bool is_suffix(size_t i) const {
    if (!is_one_of(tokens_[i][0], "?!")) return false;
    if (has_try_ && tokens_[i] == "?") return true;
    return (tokens_[i] == "!" || tokens_[i] == "?") && tokens_.touches_previous(i) &&
           tokens_.touches_previous(i + 1) &&
           (tokens_[i + 1] == "." || (tokens_[i] == "!" && is_among(tokens_[i + 1], "( [")));
  }

  /// The `int` of Go's `[]int{1}`, and the `*` of `map[string]*T{}`.
  bool continues_bracket_type(size_t i) const {
    if (!has_bracket_types_ || tokens_[i - 1] != "]" || !tokens_.touches_previous(i)) return false;
    return is_among(tokens_[tokens_.all[i - 1].operand], "[ map") &&
           (tokens_[i] == "*" || tokens_.all[i].kind == Token::Kind::word);
  }

  /// A string after its tag, or after a string that Python joins it to.
  bool string_extends(size_t i) const {
    const Token& previous = tokens_.all[i - 1];
    if (!previous.ends_operand || tokens_.all[i].starts_statement) return false;
    return previous.is_quoted ? joins_strings_
                              : previous.kind == Token::Kind::word && tokens_.touches_previous(i);
  }

  /// The `@` of `@name`, or the `::` of `::name`.
  bool follows_sigil(size_t i) const {
    if (!tokens_.touches_previous(i) || !is_one_of(tokens_[i - 1][0], ":@")) return false;
    if (tokens_[i - 1] == "::") return is_among("::", selectors_);
    return tokens_[i - 1] == "@" &&
           !(i > 1 && tokens_.all[i - 2].ends_operand && tokens_.touches_previous(i - 1));
  }

  bool bracket_extends(size_t i) const {
    const Token& previous = tokens_.all[i - 1];
    if (!previous.ends_operand) return false;
    if (tokens_.touches_previous(i)) return tokens_[i][0] != '{' || tokens_[i - 1] != ")";
    return !has_bracket_types_ && previous.kind == Token::Kind::word && tokens_[i] != "{" &&
           !tokens_.all[i].starts_line;
  }

  bool extends(size_t i) const {
    const Token& token = tokens_.all[i];
    const Token& previous = tokens_.all[i - 1];
    const bool touches = tokens_.touches_previous(i);
    const bool follows_selector =
        previous.kind == Token::Kind::mark && previous.extends_operand && !previous.ends_operand;
    if (continues_bracket_type(i) || (follows_selector && tokens_[i] == "#")) return true;
    if (token.kind == Token::Kind::word) {
      return follows_selector || follows_sigil(i) ||
             (previous.kind == Token::Kind::word && tokens_[i - 1] == "new" && !token.starts_line &&
              !is_statement_word(tokens_[i]));
    }
    if (token.kind == Token::Kind::string ||
        (token.kind == Token::Kind::opener && token.is_quoted)) {
      return string_extends(i);
    }
    if (token.kind == Token::Kind::opener) {
      return token.partner != Token::none && (follows_selector || bracket_extends(i));
    }
    if (token.kind != Token::Kind::mark || !previous.ends_operand) return false;
    if (const char first = tokens_[i][0]; !selector_bytes_.has(first) && !is_one_of(first, "?!"))
      return false;
    if (i + 1 == tokens_.all.size() || !is_among(tokens_[i], selectors_)) return is_suffix(i);
    const bool selects = tokens_.all[i + 1].kind == Token::Kind::word || tokens_[i] == "?." ||
                         is_among(tokens_[i + 1], "( < #");
    // With spaces around it, `->` is the arrow of a lambda or a return type.
    const bool is_arrow = tokens_[i] == "->" && !touches && !token.starts_line;
    return (selects && !is_arrow) || is_suffix(i);
  }

  Tokens& tokens_;
  const Language* language_;
  bool has_bracket_types_;
  bool joins_strings_;
  bool has_try_;
  std::string_view selectors_;
  ByteSet selector_bytes_;
};

}  // namespace

void mark_operands(Tokens& tokens, const Language* language) {
  OperandMarker(tokens, language).mark();
}

}  // namespace rewright::syntax
