#pragma once

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::mend {

/// Whether the edit leaves the kinds of the tokens as they were, wherever it stands: it changes
/// only names, numbers or the width of a gap. `before` has a language, and is not lexed.
bool keeps_token_kinds(const syntax::Document& before, const EditSet& edits, size_t index);

/// Whether an edit is the one before it again, between the same marks, and touches no other.
/// It then has the same verdict.
bool repeats_last(const syntax::Document& before, const EditSet& edits, size_t index);

}  // namespace rewright::mend
