#pragma once

#include <string_view>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

// Mending the layout after the last rule. `edits` turned the text `before` into `after`, and the
// result is a set of further edits to `after`.
namespace rewright::mend {

/// Shifts the continuation lines that were aligned to a bracket that has moved.
EditSet align(std::string_view before, const EditSet& edits, const syntax::Document& after);

/// Moves overflowing words down from lines of docs that fitted `width` and no longer do.
EditSet wrap(std::string_view before, const EditSet& edits, const syntax::Document& after,
             size_t width);

}  // namespace rewright::mend
