#pragma once

#include <vector>

#include "rewright/rules/finders.h"
#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// For `"delete": "line"`: a bare match for each whose lines hold no other code, else a finding.
std::vector<Match> matches_alone_on_lines(const syntax::Document& code,
                                          const std::vector<Found>& found);

/// For `"delete": "statement"`: an edit for each that is one, else a finding.
std::vector<Match> delete_statements(const syntax::Document& code, const std::vector<Found>& found);

}  // namespace rewright::rules::pattern
