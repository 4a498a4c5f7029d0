#pragma once

#include <vector>

#include "discover/learn/patch.h"
#include "discover/learn/rule.h"
#include "rewright/plan/planner.h"

namespace rewright::discover::learning {

/// Searches the tree once, and notes on each rule how many places it would change in files that the
/// diff does not have, and the least usual of them. Changelogs and others' code are excluded, a
/// looser guess that finds no more goes, and a bare word that finds far more is doubted. Returns
/// how many places the believed rules change.
size_t note_reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
                  const tree::Tree& tree, const plan::Options& options);

}  // namespace rewright::discover::learning
