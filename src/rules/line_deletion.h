#pragma once

#include "rewright/rules/finders.h"

namespace rewright::rules {

/// Turns bare matches, by position, into deletions of the lines that they touch, or into findings
/// where that would take more than the rule's scope allows.
std::vector<Match> delete_lines(const std::vector<Match>& matches, const syntax::Document& document,
                                syntax::ScopeFilter scope);

}  // namespace rewright::rules
