#pragma once

#include "mend/syntax_check/blame.h"

namespace rewright::mend {

/// Blames those of the edits in `made` that break the grammar. `after` has just those edits, and
/// `before` has a parsed_language().
void check_code(const syntax::Document& before, const EditSet& edits, const EditIndexes& made,
                const syntax::Document& after, Blame& blame);

}  // namespace rewright::mend
