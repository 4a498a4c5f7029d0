#pragma once

#include <vector>

#include "rewright/syntax/document.h"
#include "rules/pattern/pattern.h"

namespace rewright::rules::pattern {

/// A part of a file that is searched on its own, since tokens take twenty times their text.
struct Window {
  Span own;           ///< Whole top-level statements. A match that is anchored here is this one's.
  Span with_margins;  ///< And the statements beside them, unless those are huge.

  /// The text that must hold a pattern's needle. A huge statement is not read for its neighbours.
  Span sifted() const;
};

/// Windows do not suit such a pattern, since a match could run from one into the next.
bool may_span_statements(const Pattern& pattern);

/// In order, and together the whole of a file of code.
std::vector<Window> windows_of(const syntax::Document& document);

}  // namespace rewright::rules::pattern
