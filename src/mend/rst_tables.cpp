#include <algorithm>
#include <map>
#include <set>

#include "mend/structure.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {
namespace {

using syntax::Table;

/// The part of one line from an edge up to the next. Columns are named by where they stood before.
struct Segment {
  Span span;        ///< In the text after.
  size_t from = 0;  ///< The column of its left edge.
  /// How far right of their columns its ends stood, where a tab reached across one.
  size_t lead = 0;
  size_t overhang = 0;
  size_t margin = 0;     ///< The blanks that must stay before the next column.
  char fill = ' ';       ///< `-` or `=` for a piece of a border.
  bool is_last = false;  ///< The line ends with it, so it needs no padding.
};

class RstTableMend {
 public:
  RstTableMend(const Table& table, Margin margin, StructureMends& mends)
      : table_(table), is_grid_(table.kind == Table::Kind::grid), margin_(margin), mends_(mends) {}

  void run() {
    const bool is_traced =
        !writes_lines() &&
        std::ranges::all_of(table_.lines, [&](const auto& line) { return trace(line); });
    if (is_traced && is_lined_up_ && is_grid_) return;
    if ((!is_traced || is_lined_up_) && is_sound_after()) return;
    if (is_traced) return lay_out();
    mends_.problems.push_back({table_.span, finder::Code::syntax_error,
                               "the borders and columns of this table no longer meet"});
  }

 private:
  bool writes_lines() const {
    const std::vector<Span>& replaced = mends_.offsets.replaced();
    for (auto edit = first_ending_after(replaced, table_.span.begin);
         edit != replaced.end() && edit->begin < table_.span.end; ++edit) {
      const Span written = mends_.offsets.written()[static_cast<size_t>(edit - replaced.begin())];
      if (is_one_of('\n', written.of(mends_.after))) return true;
    }
    return false;
  }

  /// Also true when the table is gone, or its top border is, which nobody does by accident.
  bool is_sound_after() const {
    const Span top = mends_.offsets.to_edited(table_.lines.front().span);
    const Table* table = find_overlapping(mends_.revision.after.markup().tables, top, &Table::span);
    return table != nullptr ? table->is_well_formed : mends_.touches(table_.lines.front().span);
  }

  std::optional<size_t> edge_after(size_t offset) const {
    const std::optional<size_t> previous =
        is_grid_ || offset == 0 ? std::nullopt : mends_.offsets.kept(offset - 1);
    if (!previous) return offset == 0 ? 0 : mends_.offsets.kept(offset);
    // Text that is written at the start of a column belongs to it, and padding does not.
    return is_blank(mends_.before[offset]) ? *previous + 1
                                           : skip_while(mends_.after, *previous + 1, is_blank);
  }

  /// Finds a line's segments in the text after. False when an edit has taken one of its edges.
  bool trace(const Table::Line& line) {
    if (mends_.offsets.to_edited(line.span).empty())
      return &line != &table_.lines.front() && &line != &table_.lines.back();
    Columns old_columns(mends_.before, line.span.begin);
    std::optional<Columns> new_columns;
    Segment segment;
    for (const Table::Edge& edge : line.edges) {
      const std::optional<size_t> offset = edge_after(edge.offset);
      if (!offset || *offset < segment.span.begin) return false;
      if (!new_columns) new_columns.emplace(mends_.after, *offset);
      const size_t overhang = old_columns.at(edge.offset) - edge.column;
      const size_t column = new_columns->at(*offset) - overhang;
      is_lined_up_ &= found_at_.try_emplace(edge.column, column).first->second == column;
      if (&edge != &line.edges.front()) {
        segment.span.end = *offset;
        segment.overhang = overhang;
        add(segment, edge.column, {(&edge - 1)->offset, edge.offset});
      }
      segment = {{*offset, *offset}, edge.column, overhang};
    }
    if (is_grid_ || line.edges.empty()) return true;
    // The last text of a line must stay within its column too, unless that is the table's last.
    const std::vector<Table::Edge>& columns = table_.lines.front().edges;
    const auto next =
        std::ranges::lower_bound(columns, old_columns.at(line.span.end), {}, &Table::Edge::column);
    segment.span.end = line_end(mends_.after, segment.span.begin);
    segment.is_last = true;
    if (next != columns.end())
      add(segment, next->column, {line.edges.back().offset, line.span.end});
    const std::string_view last = Span{line.edges.back().offset, line.span.end}.of(mends_.before);
    if (next == columns.end() && segment.from < columns.back().column &&
        last.find_first_not_of('-') == last.npos)
      last_rules_.push_back(segment);
    return true;
  }

  void add(Segment segment, size_t to, Span old_span) {
    const std::string_view old_text = old_span.of(mends_.before);
    const std::string_view inside = is_grid_ ? old_text.substr(1) : trim_right(old_text);
    const bool is_rule = !inside.empty() && (!is_grid_ || old_text[0] == '+') &&
                         inside.find_first_not_of(is_grid_ ? "-=:+" : "-=") == inside.npos;
    if (is_grid_) {
      segment.margin = is_blank(old_text.back()) ? 1 : 0;
    } else {
      const size_t top =
          std::ranges::lower_bound(table_.lines.front().edges, to, {}, &Table::Edge::column)
              ->offset;
      const size_t run_end = skip_back_while(mends_.before, top, is_blank);
      segment.margin = to - Columns(mends_.before, run_end).at(run_end);
    }
    // In a simple table, a rule is as wide as its columns; anything shorter is text.
    const bool fills_columns = is_grid_ || segment.from + inside.size() + segment.margin == to;
    if (is_rule && fills_columns) segment.fill = is_one_of('=', inside) ? '=' : '-';
    by_end_[to].push_back(segment);
  }

  /// The run of fill, or of blanks, at the end of a segment.
  Span stretchable(const Segment& segment) const {
    const std::string_view text = mends_.after;
    size_t end = segment.span.end;
    if (segment.fill != ' ')
      end = skip_back_while(text, end, [](char c) { return is_blank(c) || c == ':'; });
    const size_t begin = skip_back_while(
        text, end, [&](char c) { return segment.fill == ' ' ? is_blank(c) : c == segment.fill; });
    return {std::clamp(begin, segment.span.begin, segment.span.end),
            std::max(end, segment.span.begin)};
  }

  size_t column_of(size_t offset, const Segment& segment) const {
    return column_after(placed_.at(segment.from) + segment.lead,
                        Span{segment.span.begin, offset}.of(mends_.after));
  }

  /// From left to right, each column keeps its width unless some text needs more.
  void lay_out() {
    size_t previous = table_.lines.front().edges.front().column;
    placed_[previous] = found_at_[previous];
    for (const auto& [column, segments] : by_end_) {
      const size_t unwidened = placed_[previous] + column - previous;
      size_t place = unwidened;
      for (const Segment& segment : segments) {
        if (segment.fill != ' ') continue;
        const size_t text_end = column_of(stretchable(segment).begin, segment);
        const bool may_touch = is_grid_ && margin_ == Margin::may_go && text_end <= unwidened;
        if (!may_touch) place = std::max(place, text_end + segment.margin);
      }
      placed_[column] = place;
      for (const Segment& segment : segments) stretch(segment, place);
      previous = column;
    }
    for (const Segment& rule : last_rules_) {
      const Span run = trimmed(mends_.after, rule.span);
      mends_.resize_run(
          run, run.size() + placed_[previous] - previous - (placed_[rule.from] - rule.from), '-');
    }
  }

  void stretch(const Segment& segment, size_t place) {
    const bool is_text = segment.fill == ' ';
    if (is_text &&
        (segment.is_last || column_of(segment.span.end, segment) == place + segment.overhang))
      return;
    const Span run = stretchable(segment);
    const size_t after_run = is_grid_ ? segment.span.end - run.end : segment.margin;
    const size_t end = is_text ? place + segment.overhang : place - after_run;
    mends_.resize_run(run, end - std::min(end, column_of(run.begin, segment)), segment.fill);
  }

  const Table& table_;
  bool is_grid_;
  Margin margin_;
  StructureMends& mends_;
  std::map<size_t, std::vector<Segment>> by_end_;
  std::vector<Segment> last_rules_;  ///< Those under a span of columns that ends with the table.
  std::map<size_t, size_t>
      found_at_;  ///< Where each column stands now, in the first line that has it.
  std::map<size_t, size_t> placed_;  ///< Where it will stand.
  bool is_lined_up_ = true;
};

/// Whether all lines end in one column.
bool has_straight_side(std::string_view text, Span table) {
  std::set<size_t> widths;
  for (const std::string_view line :
       split_lines(Span{line_begin(text, table.begin), line_end(text, table.end - 1)}.of(text)))
    widths.insert(column_after(0, trim_right(line)));
  return widths.size() == 1;
}

/// docutils expands tabs as if each character were one column wide, and only then widens some.
bool has_tab_after_wide_text(std::string_view line) {
  const std::string_view before = line.substr(0, trim_right(line).rfind('\t') + 1);
  return !is_ascii(before) && std::ranges::any_of(split(before, '\t'), [](std::string_view piece) {
    return display_width(piece) != count_characters(piece);
  });
}

void report_wide_text(const Table& table, StructureMends& mends) {
  if (!is_one_of('\t', table.span.of(mends.before))) return;
  for (const Table::Line& line : table.lines) {
    if (has_tab_after_wide_text(mends.offsets.to_edited(line.span).of(mends.after)) &&
        !has_tab_after_wide_text(line.span.of(mends.before))) {
      mends.problems.push_back(
          {line.span, finder::Code::syntax_error,
           "after wide characters, the tabs of this row no longer line it up"});
    }
  }
}

}  // namespace

void mend_rst_table(const Table& table, Margin margin, StructureMends& mends) {
  if (!table.is_well_formed) {
    // docutils reads some grids whose inner borders do not meet, but none with a ragged side.
    const Span after = mends.offsets.to_edited(table.span);
    if (table.kind == Table::Kind::grid && !after.empty() &&
        has_straight_side(mends.before, table.span) && !has_straight_side(mends.after, after)) {
      mends.problems.push_back({table.span, finder::Code::syntax_error,
                                "the right side of this table is no longer straight, and its "
                                "columns are too uneven to mend"});
    }
    return;
  }
  report_wide_text(table, mends);
  RstTableMend(table, margin, mends).run();
  for (const Span columns : table.inner_columns) {
    const Span after = mends.offsets.to_edited(columns);
    if (after.empty() ||
        display_width(after.of(mends.after)) == display_width(columns.of(mends.before)))
      continue;
    mends.problems.push_back({columns, finder::Code::syntax_error,
                              "the columns of the table inside this cell no longer line up"});
  }
}

}  // namespace rewright::mend
