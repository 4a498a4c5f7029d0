#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/rules/finders.h"
#include "rewright/rules/value.h"

namespace rewright::rules::move {

/// The path, normalised. Fails at `value` for one that no move may touch.
std::string checked_path(std::string_view written, const Value& value);

/// Moves files and folders, and mends what refers to them.
TreeWork move_paths(std::vector<Move> declared, const TreeView& tree);

}  // namespace rewright::rules::move
