#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright {

// These three scan the line, so calling them per match is quadratic on one huge line.
size_t line_begin(std::string_view text, size_t offset);
/// The offset of the line's LF, or the size of the text.
size_t line_end(std::string_view text, size_t offset);
/// The line that holds `offset`, without its LF.
Span line_around(std::string_view text, size_t offset);

/// Every line, without its LF. A final LF starts no line.
std::vector<std::string_view> split_lines(std::string_view text);
size_t count_line_feeds(std::string_view text);

constexpr size_t tab_stop = 8;
/// The column on the screen, counted from 0, after `text` is written at `column`.
size_t column_after(size_t column, std::string_view text);

/// Measures columns on the screen at the cost of the distance moved, so ask in rising order.
class Columns {
 public:
  /// `offset` is on the first line that will be asked about.
  Columns(std::string_view text, size_t offset) : text_(text), offset_(line_begin(text, offset)) {}

  size_t at(size_t offset);
  /// Says that `offset` stands at `column`, whatever comes before it.
  void place(size_t offset, size_t column);

 private:
  std::string_view text_;
  size_t offset_;
  size_t column_ = 0;
};

/// Counted from 1, the column in characters.
struct Position {
  size_t line = 1;
  size_t column = 1;

  auto operator<=>(const Position&) const = default;
};

/// Turns offsets into positions. It costs the distance moved, so ask in rising order.
class PositionCursor {
 public:
  explicit PositionCursor(std::string_view text) : text_(text) {}
  Position at(size_t offset);

 private:
  std::string_view text_;
  size_t offset_ = 0;
  Position position_;
};

}  // namespace rewright
