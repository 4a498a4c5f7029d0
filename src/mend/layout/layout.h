#pragma once

#include <string_view>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

// align() and wrap() for one text. `edits` turned `before` into `after`, and the result is a set of
// further edits to `after`.
namespace rewright::mend {

EditSet align_text(std::string_view before, const EditSet& edits, const syntax::Document& after);

EditSet wrap_text(std::string_view before, const EditSet& edits, const syntax::Document& after,
                  size_t width);

}  // namespace rewright::mend
