#pragma once

#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/patch.h"
#include "discover/learn/rule.h"
#include "rewright/plan/planner.h"

namespace rewright::discover::learning {

/// Searches the tree once, and notes on each rule how many places it would change in other files,
/// and the least usual of them. It excludes finished files, changelogs, generated and others' code
/// and other languages, and doubts what the tree speaks against. Returns the believed rules'
/// places.
size_t note_reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
                  const std::vector<Excerpt>& excerpts, const tree::Tree& tree,
                  const plan::Options& options);

}  // namespace rewright::discover::learning
