#include "rewright/text/lines.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright {

size_t line_begin(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;  // npos + 1 is 0
}

size_t line_end(std::string_view text, size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

Span line_around(std::string_view text, size_t offset) {
  return {line_begin(text, offset), line_end(text, offset)};
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

size_t count_line_feeds(std::string_view text) {
  // Byte-wide sums over fixed blocks, which compilers turn into vector code.
  constexpr size_t block = 128;
  size_t count = 0;
  size_t offset = 0;
  for (; offset + block <= text.size(); offset += block) {
    unsigned char in_block = 0;
    for (size_t i = 0; i < block; ++i) in_block += text[offset + i] == '\n' ? 1 : 0;
    count += in_block;
  }
  for (; offset < text.size(); ++offset) count += text[offset] == '\n' ? 1 : 0;
  return count;
}

size_t column_after(size_t column, std::string_view text) {
  for (size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
    column += display_width(text.substr(0, tab));
    column += tab_stop - column % tab_stop;
    text.remove_prefix(tab + 1);
  }
  return column + display_width(text);
}

size_t Columns::at(size_t offset) {
  if (offset < offset_) place(line_begin(text_, offset), 0);
  const size_t newline = Span{offset_, offset}.of(text_).rfind('\n');
  if (newline != std::string_view::npos) place(offset_ + newline + 1, 0);
  place(offset, column_after(column_, Span{offset_, offset}.of(text_)));
  return column_;
}

void Columns::place(size_t offset, size_t column) {
  offset_ = offset;
  column_ = column;
}

Position PositionCursor::at(size_t offset) {
  const std::string_view passed =
      Span{std::min(offset, offset_), std::max(offset, offset_)}.of(text_);
  const size_t lines = count_line_feeds(passed);
  const bool forward = offset >= offset_;
  if (lines == 0) {
    const size_t columns = count_characters(passed);
    position_.column = forward ? position_.column + columns : position_.column - columns;
  } else {
    position_.line = forward ? position_.line + lines : position_.line - lines;
    position_.column = 1 + count_characters(Span{line_begin(text_, offset), offset}.of(text_));
  }
  offset_ = offset;
  return position_;
}

}  // namespace rewright
