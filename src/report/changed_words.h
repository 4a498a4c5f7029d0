#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/edit.h"

namespace rewright::report {

/// What to highlight in a diff: for each edit, the whole words that it changes. Both lists rise.
struct ChangedWords {
  std::vector<Span> before;  ///< In the original.
  std::vector<Span> after;   ///< In the edited text.
};

ChangedWords changed_words(std::string_view original, const EditSet& edits);

}  // namespace rewright::report
