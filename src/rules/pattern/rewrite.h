#pragma once

#include <optional>
#include <vector>

#include "rewright/match/template.h"
#include "rewright/rules/finders.h"
#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// Decides what becomes of the matches in one text, which come as search() gives them. One that
/// lies in another's hole is rewritten as part of it; one that only overlaps another is dropped.
std::vector<Match> rewrite(const std::optional<match::Template>& to, const Subject& subject,
                           const std::vector<Found>& found);

}  // namespace rewright::rules::pattern
