#pragma once

#include "rules/pattern/query.h"

namespace rewright::rules::pattern {

/// Throws a located Error for a pattern or a template that cannot be code in any language that the
/// rule reaches. Parts of code are patterns too, so in doubt it says nothing.
void check_is_code(const RuleSpec& spec, const Query& query);

}  // namespace rewright::rules::pattern
