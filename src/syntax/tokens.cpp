#include "rewright/syntax/tokens.h"

#include <algorithm>
#include <array>

#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"
#include "syntax/token_marks.h"

namespace rewright::syntax {
namespace {

bool is_word_byte(char c) {
  static constexpr ByteSet members([](char byte) { return is_name_byte(byte) || byte == '$'; });
  return members.has(c);
}

size_t word_end(std::string_view text, size_t begin) {
  size_t end = skip_while(text, begin, [](char c) { return is_word_byte(c); });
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
  if (rest.size() >= 3 && is_one_of(rest[2], "=>.") && is_among(rest.substr(0, 3), operators))
    return 3;
  return is_among(rest.substr(0, 2), operators) ? 2 : 1;
}

class Splitter {
 public:
  Splitter(const Document& code, Tokens& tokens)
      : tokens_(tokens),
        language_(code.language()),
        guesses_quotes_(code.language() == nullptr),
        splits_try_(code.has(feature::try_operator)),
        has_preprocessor_(code.has(feature::directives)) {}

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
        add(Token::Kind::word, word_end(text, at_));
      } else if (is_one_of(c, "([{)]}")) {
        add(is_one_of(c, "([{") ? Token::Kind::opener : Token::Kind::closer, at_ + 1);
      } else if (!guesses_quotes_ || !take_quoted()) {
        if (c == '#' && at_line_start_ && has_preprocessor_) tokens_.directives.push_back(at_);
        add(Token::Kind::mark, at_ + (stands_alone(text) ? 1 : mark_size(text.substr(at_))));
      }
    }
  }

  void take(const Region& region) {
    if (region.is_comment()) {
      tokens_.comments.push_back(region.span.begin);
      at_ = region.span.end;
      return;
    }
    constexpr std::array by_piece{Token::Kind::string, Token::Kind::opener,
                                  Token::Kind::between_fields, Token::Kind::closer};
    add(by_piece[static_cast<size_t>(region.piece)], region.span.end);
    tokens_.all.back().is_quoted = true;
  }

 private:
  void add(Token::Kind kind, size_t end) {
    make_room(tokens_.all, tokens_.text.size());
    tokens_.all.push_back({.begin = static_cast<uint32_t>(at_),
                           .end = static_cast<uint32_t>(end),
                           .kind = kind,
                           .starts_line = at_line_start_});
    at_line_start_ = false;
    at_ = end;
  }

  /// Rust's `?` in `a?.b`, and the first `*` of C's `2**p`.
  bool stands_alone(std::string_view text) const {
    if (text[at_] == '?') return splits_try_;
    if (!has_preprocessor_ || !text.substr(at_).starts_with("**") || tokens_.all.empty()) {
      return false;
    }
    const Token& previous = tokens_.all.back();
    const char next = byte_at(text, at_ + 2);
    return previous.end == at_ && (is_name_byte(next) || next == '(') &&
           (previous.kind == Token::Kind::closer ||
            (previous.kind == Token::Kind::word &&
             !is_keyword(language_, previous.span().of(text))));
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
  const Language* language_;
  bool guesses_quotes_;
  bool splits_try_;  ///< Where `?.` is two operators.
  bool has_preprocessor_;
  size_t at_ = 0;
  bool at_line_start_ = true;
  std::array<size_t, 2> unclosed_until_{};
};

}  // namespace

size_t Tokens::index_at(size_t offset) const {
  return first_ending_after(all, offset, &Token::span) - all.begin();
}

Tokens::Tokens(const Document& code) : text(code.text()) {
  if (text.size() >= Token::none) {
    fail("{} is too large for a pattern; exclude it, or use a regex", code.path());
  }
  // Room that is not filled costs nothing, where growing would copy.
  all.reserve(std::min(text.size() / 4, room_for(text.size()) / sizeof(Token) / 2));
  Splitter splitter(code, *this);
  for (const Region& region : code.regions()) {
    splitter.split_code(region.span.begin);
    splitter.take(region);
  }
  splitter.split_code(text.size());
  pair_tokens(*this, code.language());
}

const Tokens& Document::tokens() const {
  if (!tokens_) tokens_ = std::make_shared<Tokens>(*this);
  return *tokens_;
}

const Tokens& Document::operands() const {
  if (!tokens().has_operands) {
    pair_bindings(*tokens_, language());
    mark_operands(*tokens_, language());
    tokens_->has_operands = true;
  }
  return *tokens_;
}

}  // namespace rewright::syntax
