#pragma once

#include "rewright/rules/prose.h"
#include "rewright/syntax/document.h"

namespace rewright::rules::spelling {

/// What letters in docs are to the programs that read them: part of a link's target, a label, a
/// directive or template code. `word` when they are in no such place.
WordKind kind_in_markup(const syntax::Document& document, Span letters);

}  // namespace rewright::rules::spelling
