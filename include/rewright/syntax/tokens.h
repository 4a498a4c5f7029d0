#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::syntax {

struct Token {
  /// The first and last pieces of a string with fields are an opener and a closer.
  enum class Kind : uint8_t { word, string, mark, opener, closer, between_fields };
  static constexpr uint32_t none = UINT32_MAX;

  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t partner = none;  ///< The other bracket of a pair.
  uint32_t operand = none;  ///< The first token of the operand that it is part of.
  /// For `lambda`, `for` or a closure's `|`: the `:`, `in` or `|` after the names that it binds.
  uint32_t bindings_end = none;
  Kind kind = Kind::mark;
  bool starts_line = false;
  bool starts_statement = false;  ///< Set only where the line break before it ends one.
  bool is_quoted = false;
  bool extends_operand = false;  ///< As `.`, `b`, `(` and `[` do in `a.b(c)[0]`.
  bool ends_operand = false;

  Span span() const { return {begin, end}; }
};

/// A text as tokens, with brackets paired. Comments are no tokens.
struct Tokens {
  /// Where the language is unknown, quotes that close on their line make strings.
  explicit Tokens(const Document& code);

  /// A token's text; empty outside the list.
  std::string_view operator[](size_t index) const {
    if (index >= all.size()) return {};
    return {text.data() + all[index].begin, all[index].span().size()};
  }

  /// The token at an offset, or else the next.
  size_t index_at(size_t offset) const;
  /// The last token of the group that starts at `index`, or that token.
  size_t end_of_group(size_t index) const {
    const bool opens =
        index < all.size() && all[index].partner != Token::none && all[index].partner > index;
    return opens ? all[index].partner : index;
  }

  /// Whether nothing stands between this token and the one before it.
  bool touches_previous(size_t index) const {
    return index > 0 && index < all.size() && all[index - 1].end == all[index].begin;
  }

  std::string_view text;
  bool has_operands = false;  ///< See Document::operands().
  std::vector<Token> all;
  std::vector<size_t> comments;    ///< Where each starts.
  std::vector<size_t> directives;  ///< Where each line for the C preprocessor starts.
};

}  // namespace rewright::syntax
