#pragma once

#include "rewright/rules/finders.h"

namespace rewright::rules::move {

/// Whether a move's source is `page.md#anchor`, and no file of that name.
bool is_section(const Move& move, const TreeView& tree);

/// Moves a section to the end of a page, or into a new one. It does nothing if that was done.
/// Throws Error when the section is not there, or cannot go there. The sections that `others` move
/// get the names that they have afterwards.
TreeWork move_section(const Move& move, const TreeView& tree, std::vector<Move>& others);

}  // namespace rewright::rules::move
