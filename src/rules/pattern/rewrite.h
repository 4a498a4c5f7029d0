#pragma once

#include <optional>
#include <vector>

#include "rewright/match/template.h"
#include "rewright/rules/finders.h"
#include "rules/pattern/search.h"

namespace rewright::rules::pattern {

/// Decides what becomes of the matches in one text, which come as search() gives them. One that
/// lies in another's hole is rewritten as part of it; one that only overlaps another is dropped.
std::vector<Match> rewrite(const Pattern& pattern, const std::optional<match::Template>& to,
                           const Tokens& tokens, const std::vector<Found>& found,
                           Allowance& allowance);

}  // namespace rewright::rules::pattern
