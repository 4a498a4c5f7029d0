#include <algorithm>

#include "mend/structure.h"
#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {
namespace {

using syntax::Table;

bool is_lined_up(const Table::Line& row, const Table::Line& delimiter) {
  return std::ranges::equal(row.edges, delimiter.edges, {}, &Table::Edge::column,
                            &Table::Edge::column);
}

/// The spaces on either side of a cell's text.
struct Padding {
  Padding(std::string_view text, Span cell) {
    right = {std::max(skip_back_while(text, cell.end, is_blank), cell.begin), cell.end};
    left = {cell.begin, std::min(skip_while(text, cell.begin, is_blank), right.begin)};
  }

  Span left;
  Span right;
};

void pad_cell(Span old_cell, Span cell, StructureMends& mends) {
  if (is_one_of('\t', old_cell.of(mends.before))) return;
  const size_t wanted = display_width(old_cell.of(mends.before));
  const size_t width = display_width(cell.of(mends.after));
  const Padding old_padding(mends.before, old_cell);
  const Padding padding(mends.after, cell);
  size_t left = padding.left.size();
  size_t right = padding.right.size();
  if (width <= wanted) {
    const bool is_right_aligned = old_padding.left.size() > 1 && old_padding.right.size() <= 1;
    (is_right_aligned ? left : right) += wanted - width;
  } else {
    size_t excess = width - wanted;
    for (size_t* side : {&right, &left}) {
      const size_t taken = std::min(excess, *side - std::min<size_t>(*side, 1));
      *side -= taken;
      excess -= taken;
    }
  }
  mends.resize_run(padding.left, left, ' ');
  mends.resize_run(padding.right, right, ' ');
}

size_t count_bars(const Table::Line& row, std::string_view text) {
  size_t count = 0;
  for (size_t at = row.span.begin; at < row.span.end; ++at)
    count += text[at] == '|' && byte_at(text, at - 1) != '\\' ? 1 : 0;
  return count;
}

/// The row of a table that stands at `offset` afterwards, or null.
const Table::Line* row_after(size_t offset, const StructureMends& mends) {
  const Table* table = find_holding(mends.revision.after.markup().tables, offset, &Table::span);
  return table == nullptr ? nullptr : find_holding(table->lines, offset, &Table::Line::span);
}

}  // namespace

void mend_pipe_table(const Table& table, StructureMends& mends) {
  const Table::Line& delimiter = table.lines[1];
  const bool is_neat = is_lined_up(table.lines[0], delimiter);
  // Whoever edits the delimiter row is laying the table out anew.
  if (mends.touches(delimiter.span)) return;
  for (const Table::Line& old_row : table.lines) {
    if (old_row.edges.empty() || !mends.touches(old_row.span)) continue;
    const std::optional<size_t> first_pipe = mends.offsets.kept(old_row.edges.front().offset);
    const Table::Line* row = first_pipe ? row_after(*first_pipe, mends) : nullptr;
    if (row == nullptr) continue;
    if (row->cell_count() != old_row.cell_count() && row->cell_count() != delimiter.cell_count()) {
      mends.problems.push_back({old_row.span, finder::Code::syntax_error,
                                "this row of the table no longer has as many cells as its head"});
    } else if (count_bars(old_row, mends.before) == old_row.edges.size() &&
               count_bars(*row, mends.after) > row->edges.size()) {
      mends.problems.push_back(
          {old_row.span, finder::Code::uncertain,
           "on GitHub a `|` ends this row's cell even in code, unless it is written `\\|`"});
    }
    if (!is_neat || !is_lined_up(old_row, delimiter) || row->edges.size() != old_row.edges.size())
      continue;
    Span old_cell{old_row.span.begin, old_row.span.begin};
    Span cell{row->span.begin, row->span.begin};
    for (size_t edge = 0; edge < row->edges.size(); ++edge) {
      old_cell.end = old_row.edges[edge].offset;
      cell.end = row->edges[edge].offset;
      if (!old_cell.empty()) pad_cell(old_cell, cell, mends);
      old_cell.begin = old_cell.end + 1;
      cell.begin = cell.end + 1;
    }
  }
}

}  // namespace rewright::mend
