#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/edit.h"

namespace rewright::report {

/// Neighbouring whole lines that change, split at LF only.
struct Block {
  Span old_lines;
  std::string new_lines;
};

/// Blocks that are close enough to share their context.
struct Hunk {
  Span old_lines;  ///< With the context.
  std::vector<Block> blocks;
  Span edits;  ///< The indexes of the edits that it shows.
  size_t old_start = 0;
  size_t old_count = 0;
  size_t new_start = 0;
  size_t new_count = 0;
};

/// Built from the edits, with no comparison of whole files.
std::vector<Hunk> make_hunks(std::string_view original, const EditSet& edits, size_t context);

/// With a last line that has no LF.
size_t count_lines(std::string_view text);

}  // namespace rewright::report
