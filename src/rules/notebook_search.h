#pragma once

#include "rewright/rules/rule.h"

namespace rewright::rules {

/// What a finder makes of one text that is no notebook. Its matches are by position, and the fixes
/// among them are apart.
RuleResult search_text(const Rule& rule, const Finder& finder, const syntax::Document& document,
                       size_t quiet_until = 0);

/// The same for a notebook: in its cells and, if the rule asks, in the JSON around them.
RuleResult search_notebook(const Rule& rule, const Finder& finder, const syntax::Document& file);

}  // namespace rewright::rules
