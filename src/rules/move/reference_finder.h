#pragma once

#include <memory>

#include "rewright/rules/finders.h"
#include "rules/move/relocation.h"

namespace rewright::rules::move {

/// Finds the references that the moves would break, to moved files and in them, and mends them.
std::shared_ptr<const Finder> make_reference_finder(std::shared_ptr<const Relocation> relocation);
/// Mends the links that still lead to the sources of moves that an earlier run made, such as a
/// merged branch brings in.
std::shared_ptr<const Finder> make_late_link_finder(const TreeView& tree,
                                                    const std::vector<Move>& made);

/// See TreeRule::sought_words().
std::vector<std::string> words_for(const std::vector<Move>& moves);

}  // namespace rewright::rules::move
