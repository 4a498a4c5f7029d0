#pragma once

#include <vector>

#include "rewright/rules/rule_spec.h"
#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// Every match of any of the patterns, overlapping ones too: by start, and then longest first.
/// Without a grammar, and where the code does not parse, tokens decide.
std::vector<Found> search(const std::vector<Pattern>& patterns, const CaptureConditions& conditions,
                          const Subject& subject);

}  // namespace rewright::rules::pattern
