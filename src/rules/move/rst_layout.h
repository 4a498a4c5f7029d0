#pragma once

#include <string>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::rules::move {

/// A reference and its new text.
struct Mend {
  Span span;
  std::string text;
  bool fits = true;  ///< False when its table cell has no room for the new text.
};

/// Keeps reStructuredText's tables and titles whole: a mend grows to take in the padding of its
/// cell, or the lines under and over its title. `mends` are in order and apart.
void keep_rst_layout(const syntax::Document& document, std::vector<Mend>& mends);

}  // namespace rewright::rules::move
