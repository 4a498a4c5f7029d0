#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::syntax {

/// 0, 1 and 2 for round, square and curly brackets; nothing for any other byte.
constexpr std::optional<size_t> bracket_shape(char c) {
  if (c == '(' || c == ')') return 0;
  if (c == '[' || c == ']') return 1;
  if (c == '{' || c == '}') return 2;
  return std::nullopt;
}
constexpr bool is_opener(char c) { return c == '(' || c == '[' || c == '{'; }

/// Pairs brackets from left to right. Strays get no partner: both branches of an `#if` may open a
/// bracket, and a shell `case` only closes one.
class BracketStack {
 public:
  /// The shape of the first and last pieces of a string with fields.
  static constexpr size_t quotes = 3;

  /// A closer fits only one of the last `reach` openers.
  explicit BracketStack(size_t reach = SIZE_MAX) : reach_(reach) {}

  void open(size_t shape, size_t place);
  /// The place of the opener that this closes. Those that it passes over are dropped.
  std::optional<size_t> close(size_t shape);
  std::vector<size_t> unclosed() const;

 private:
  struct Open {
    size_t shape;
    size_t place;
  };

  size_t reach_;
  std::vector<Open> open_;
  std::array<size_t, quotes + 1> open_of_shape_{};
};

struct Bracket {
  size_t open = 0;
  size_t close = 0;
  bool is_multiline = false;

  Span inside() const { return {open + 1, close}; }
};

/// The pairs outside `skipped`, in order of opening. Far quicker than tokens. With `unclosed`, a
/// bracket that the code leaves open is taken to close at its end, on a later line.
std::vector<Bracket> find_brackets(std::string_view code, const std::vector<Span>& skipped,
                                   bool unclosed = false);

class Document;
/// The pairs outside comments and strings.
std::vector<Bracket> find_brackets(const Document& document);

}  // namespace rewright::syntax
