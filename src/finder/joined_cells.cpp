#include "rewright/finder/joined_cells.h"

#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"

namespace rewright::finder {

bool JoinedCells::add(const syntax::Embedded& cell, size_t index) {
  if (!syntax::has_feature(cell.language, syntax::feature::magics)) return false;
  if (syntax::parse(cell.text(), *cell.language).has_error()) return false;
  language_ = cell.language;
  // A magic with `%%` reaches to the end of its cell, which the joined text does not show.
  const bool has_cell_magic = trim_left(cell.text()).starts_with("%%");
  const std::string code =
      has_cell_magic ? syntax::without_magics(cell.text()) : std::string(cell.text());
  cells_.push_back({{text_.size(), text_.size() + code.size()}, index});
  // The first line end closes the cell's last line. The second keeps what is added after that line
  // apart from what is added before the next cell's first.
  text_.append(code).append("\n\n");
  return true;
}

size_t JoinedCells::move_to_cell(Match& match) const {
  const Cell& cell = *(std::ranges::upper_bound(cells_, match.span.begin, {},
                                                [](const Cell& each) { return each.span.begin; }) -
                       1);
  const size_t size = cell.span.size();
  const Span span{match.span.begin - cell.span.begin, match.span.end - cell.span.begin};
  if (span.end > size + 2 && match.kind == Match::Kind::replaced) {
    match = {span, Match::Kind::unfixable, "", "this change reaches into the next cell"};
  } else if (span.end > size && match.replacement.ends_with('\n')) {
    match.replacement.pop_back();
    if (span.begin > size) match.replacement.insert(0, "\n");
  }
  match.span = {std::min(span.begin, size), std::min(span.end, size)};
  return cell.index;
}

}  // namespace rewright::finder
