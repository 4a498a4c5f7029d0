#pragma once

#include <map>

#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// Whether a move's source is `page.md#anchor`, and no file of that name.
bool is_section(const Move& move, const TreeView& tree);

/// What the section moves of one rule hand on to each other.
struct SectionSeries {
  std::vector<Move> rest;  ///< A section among them gets the name that it has afterwards.
  std::map<std::string, std::string> last_listed;  ///< By the page that it came from.
};

/// Moves a section to the end of a page, or into a new one. It does nothing if that was done.
/// Throws Error when the section is not there, or cannot go there.
TreeWork move_section(const Move& move, const TreeView& tree, SectionSeries& series);

}  // namespace rewright::rules::move
