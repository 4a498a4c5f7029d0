#pragma once

#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

/// Gives rules the imports of the names that they bring in, and lets them prune, where that agrees
/// with the diff. A rule that then adds nothing goes.
void learn_imports(std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts);

}  // namespace rewright::discover::learning
