#pragma once

#include <string>
#include <vector>

#include "rewright/finder/matches.h"

namespace rewright::finder {

/// The code of several cells as one text, so that names carry from one to the next.
class JoinedCells {
 public:
  /// False, adding nothing, for a cell without IPython's syntax or with an error in it.
  bool add(const syntax::Embedded& cell, size_t index);

  bool empty() const { return cells_.empty(); }
  std::string_view text() const { return text_; }
  const syntax::Language* language() const { return language_; }

  /// Makes a match in text() one in its cell, and returns the index that the cell was added with.
  size_t move_to_cell(Match& match) const;

 private:
  struct Cell {
    Span span;
    size_t index = 0;
  };

  std::string text_;
  std::vector<Cell> cells_;
  const syntax::Language* language_ = nullptr;
};

}  // namespace rewright::finder
