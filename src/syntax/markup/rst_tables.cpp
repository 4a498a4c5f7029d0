#include <algorithm>
#include <map>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"
#include "syntax/markup/tables.h"

namespace rewright::syntax {
namespace {

using Edges = std::vector<Table::Edge>;

bool has_edge_at(const Edges& edges, size_t column) {
  return std::ranges::binary_search(edges, column, {}, &Table::Edge::column);
}

bool is_grid_border(std::string_view words) {
  return words.size() >= 3 && words.starts_with('+') && words.ends_with('+') &&
         is_one_of(words[1], "-=") && words.find_first_not_of("+-=") == words.npos;
}

bool is_simple_border(std::string_view words) {
  return words.starts_with('=') && words.find_first_not_of("= \t") == words.npos;
}

/// Every `|` and `+`, whether it is part of a border or of a cell's text.
Edges grid_marks(std::string_view text, Span line) {
  Edges marks;
  Columns columns(text, line.begin);
  for (size_t at = line.begin; at < line.end; ++at) {
    if (is_one_of(text[at], "|+")) marks.push_back({at, columns.at(at)});
  }
  return marks;
}

/// Keeps the marks that continue a border from above, or are a corner where one starts.
void keep_edges(std::string_view text, Table& table) {
  for (size_t row = 1; row < table.lines.size(); ++row) {
    const Edges& above = table.lines[row - 1].edges;
    const Edges& below = table.lines[std::min(row + 1, table.lines.size() - 1)].edges;
    Edges edges = table.lines[row].edges;
    std::erase_if(edges, [&](const Table::Edge& mark) {
      const bool is_corner = text[mark.offset] == '+' && has_edge_at(below, mark.column) &&
                             (is_one_of(text[mark.offset - 1], "-=") ||
                              is_one_of(byte_at(text, mark.offset + 1), "-="));
      return !is_corner && !has_edge_at(above, mark.column);
    });
    table.lines[row].edges = std::move(edges);
  }
}

/// Whether a line has both of the table's sides, and no border above it ends in the air.
bool closes_its_cells(std::string_view text, const Table::Line& line, const Table::Line& above) {
  if (line.edges.size() < 2 || line.edges.front().offset != line.span.begin ||
      line.edges.back().offset + 1 != line.span.end) {
    return false;
  }
  return std::ranges::all_of(above.edges, [&](const Table::Edge& edge) {
    return text[edge.offset] == '+' || has_edge_at(line.edges, edge.column);
  });
}

/// The columns of a simple table, from the runs of its top border.
std::vector<Span> simple_columns(std::string_view text, Span border) {
  std::vector<Span> runs;
  Columns columns(text, border.begin);
  for (size_t at = border.begin; at < border.end; at = skip_while(text, at, is_blank)) {
    const size_t begin = columns.at(at);
    at = skip_while(text, at, [](char c) { return c == '='; });
    runs.push_back({begin, columns.at(at)});
  }
  return runs;
}

/// A column has an edge where the gap before it is blank. Text in a gap joins two columns.
Table::Line split_simple_line(std::string_view text, Span span, const std::vector<Span>& columns,
                              bool& joins_columns) {
  Table::Line line{span};
  Columns ruler(text, span.begin);
  size_t at = line_begin(text, span.begin);
  for (size_t index = 0; index < columns.size() && at < span.end; ++index) {
    bool gap_is_blank = true;
    for (; at < span.end && (is_continuation_byte(text[at]) || ruler.at(at) < columns[index].begin);
         ++at) {
      const bool ends_character = !is_continuation_byte(byte_at(text, at + 1));
      if (index > 0 && !is_blank(text[at]) && ends_character &&
          ruler.at(at + 1) > columns[index - 1].end) {
        gap_is_blank = false;
      }
    }
    joins_columns |= !gap_is_blank;
    if (gap_is_blank && at < span.end) line.edges.push_back({at, columns[index].begin});
  }
  return line;
}

}  // namespace

std::optional<Table> RstTables::at(size_t index, const DocLine& top) {
  const std::string_view words = top.words(text_);
  if (is_grid_border(words)) return grid_table(index, top);
  const bool has_columns = is_simple_border(words) && words.find_first_of(" \t") != words.npos;
  return has_columns && index >= searched_until_ ? simple_table(index, top) : std::nullopt;
}

std::optional<Table> RstTables::grid_table(size_t index, const DocLine& top) const {
  Table table{top.word_span(text_), Table::Kind::grid};
  table.lines.push_back({table.span, grid_marks(text_, table.span)});
  while (++index < lines_.size() && is_one_of(byte_at(lines_[index].words(text_), 0), "|+")) {
    const Span span = lines_[index].word_span(text_);
    table.lines.push_back({span, grid_marks(text_, span)});
    table.span.end = span.end;
  }
  if (table.lines.size() < 2) return std::nullopt;
  keep_edges(text_, table);
  table.is_well_formed = is_grid_border(table.lines.back().span.of(text_));
  for (size_t row = 1; row < table.lines.size(); ++row) {
    table.is_well_formed &= closes_its_cells(text_, table.lines[row], table.lines[row - 1]);
  }
  return table;
}

std::optional<Table> RstTables::simple_table(size_t index, const DocLine& top) {
  const Span border = top.word_span(text_);
  const std::vector<Span> columns = simple_columns(text_, border);
  Table table{border, Table::Kind::simple};
  size_t borders = 0;
  bool needs_span_line = false;
  for (size_t at = index; at < lines_.size(); ++at) {
    if (lines_[at].is_blank()) continue;
    if (lines_[at].indent < lines_[index].indent) return std::nullopt;
    const Span span = at == index ? border : lines_[at].word_span(text_);
    const std::string_view words = span.of(text_);
    // A row that joins columns says so by a line of dashes below it.
    const bool is_rule = is_simple_border(words) || words.find_first_not_of("- ") == words.npos;
    bool joins_columns = false;
    table.lines.push_back(split_simple_line(text_, span, columns, joins_columns));
    table.is_well_formed &= !(is_rule && needs_span_line) || joins_columns;
    needs_span_line = !is_rule && (needs_span_line || joins_columns);
    if (!is_simple_border(words) ||
        lines_[at].indent > std::max(top.indent, lines_[index].indent)) {
      table.is_well_formed &=
          !needs_span_line ||
          (at + 1 < lines_.size() && is_one_of(byte_at(lines_[at + 1].words(text_), 0), "-="));
      continue;
    }
    table.is_well_formed &= Columns(text_, span.begin).at(span.end) == columns.back().end;
    table.span.end = span.end;
    const bool is_last = at + 1 == lines_.size() || lines_[at + 1].is_blank();
    if (++borders == 3 || (borders == 2 && is_last)) return table;
  }
  searched_until_ = borders > 1 ? 0 : lines_.size();
  return std::nullopt;
}

std::vector<std::vector<Span>> cells_of(std::string_view text, const Table& table) {
  const bool is_grid = table.kind == Table::Kind::grid;
  std::vector<std::vector<Span>> cells;
  std::map<size_t, size_t> open;  // By the column that each starts in.
  for (const Table::Line& line : table.lines) {
    const bool starts_row = !line.edges.empty() &&
                            line.edges[0].column == table.lines[0].edges[0].column &&
                            !is_blank(text[line.edges[0].offset]);
    if (!is_grid && starts_row) open.clear();
    for (size_t index = 0; index < line.edges.size(); ++index) {
      const Table::Edge& edge = line.edges[index];
      const Span span{edge.offset + (is_grid ? 1 : 0),
                      index + 1 < line.edges.size() ? line.edges[index + 1].offset : line.span.end};
      const std::string_view words = is_grid ? span.of(text) : trim(span.of(text));
      if (words.find_first_not_of("-=") == words.npos && (is_grid || !words.empty())) {
        open.erase(edge.column);
        continue;
      }
      const auto [cell, is_new] = open.try_emplace(edge.column, cells.size());
      if (is_new) cells.emplace_back();
      cells[cell->second].push_back(span);
    }
  }
  return cells;
}

}  // namespace rewright::syntax
