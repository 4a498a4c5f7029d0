#pragma once

#include "discover/learn/excerpt.h"
#include "rewright/discover/learn.h"

namespace rewright::discover::learning {

/// Counts the edits of an excerpt that `result`, the transform's output for it, has exactly.
void add_to_tally(const Excerpt& excerpt, Excerpt result, Lesson& lesson);

}  // namespace rewright::discover::learning
