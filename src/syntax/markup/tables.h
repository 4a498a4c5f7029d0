#pragma once

#include <optional>
#include <string_view>

#include "syntax/markup/doc_lines.h"

namespace rewright::syntax {

/// The `| --- | :-: |` under the head of a Markdown table.
bool is_delimiter_row(std::string_view words);
/// Adds a Markdown table, and what its cells hold.
void read_pipe_table(std::string_view text, DocLines lines, Markup& markup);

/// Finds reStructuredText's grid and simple tables.
class RstTables {
 public:
  RstTables(std::string_view text, DocLines lines) : text_(text), lines_(lines) {}

  /// The table whose top border is `top`, which is the line at `index` or its end.
  std::optional<Table> at(size_t index, const DocLine& top);

 private:
  std::optional<Table> grid_table(size_t index, const DocLine& top) const;
  std::optional<Table> simple_table(size_t index, const DocLine& top);

  std::string_view text_;
  DocLines lines_;
  size_t searched_until_ = 0;  ///< No simple table that starts before this line ends.
};

/// The lines of each cell of a reStructuredText table.
std::vector<std::vector<Span>> cells_of(std::string_view text, const Table& table);

}  // namespace rewright::syntax
