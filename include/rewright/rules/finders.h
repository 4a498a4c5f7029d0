#pragma once

// The contract that every rule is written against, under its short names.

#include "rewright/finder/move_map.h"
#include "rewright/finder/tree_rule.h"

namespace rewright::rules {

using finder::Code;
using finder::Finder;
using finder::Match;
using finder::Matches;
using finder::Move;
using finder::MoveMap;
using finder::PathFinding;
using finder::Symlink;
using finder::TreeRule;
using finder::TreeView;
using finder::TreeWork;

}  // namespace rewright::rules
