#pragma once

#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

/// Finds the rules that bring the excerpts nearest to their goals, in the order to run them, and
/// guesses with a `doubt`. Their examples are places where they acted, not yet tried on their own.
std::vector<LearnedRule> search_rules(std::vector<Excerpt> excerpts);

}  // namespace rewright::discover::learning
