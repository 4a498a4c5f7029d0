#pragma once

// What follows from a file's edits, and what they break. See docs/checks.md.

#include <vector>

#include "rewright/mend/revision.h"

namespace rewright::mend {

/// False when mend_structure() and a LinkCheck would find nothing. It neither lexes nor parses.
bool may_need_mending(const syntax::Document& before, const EditSet& edits);
/// The same, for edits that only put one plain path for another, and whose links are known to hold.
bool paths_may_need_mending(const syntax::Document& before, const EditSet& edits);
/// Whether the edits are like that, but for their links.
bool only_swaps_paths(const syntax::Document& before, const EditSet& edits);

struct Mends {
  EditSet edits;  ///< To the text after.
  std::vector<Problem> problems;
};

/// Whether text in a grid table may grow up to the border before its column widens.
enum class Margin : bool { is_kept, may_go };

/// Lengthens the underlines of titles, and lines tables up again.
Mends mend_structure(const Revision& file, Margin margin);

// Both return further edits to the text after.
/// Shifts the continuation lines that were aligned to a bracket that has moved.
EditSet align(const Revision& file);
/// These move the edited entries of lists that were sorted: the names in one import, and then the
/// imports in a row and the entries of a build file.
EditSet sort_names(const Revision& file);
EditSet sort_lines(const Revision& file);
/// Moves overflowing words down from lines of docs that fitted `width` and no longer do.
EditSet wrap(const Revision& file, size_t width);

/// False when syntax_errors() would find none. It neither lexes nor parses.
bool may_add_syntax_error(const syntax::Document& before, const EditSet& edits);
/// One for each edit that breaks the file or a text embedded in it, in order.
std::vector<Problem> syntax_errors(const Revision& file);

}  // namespace rewright::mend
