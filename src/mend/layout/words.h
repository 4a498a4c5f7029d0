#pragma once

#include <string_view>
#include <vector>

#include "mend/layout/paragraph.h"

namespace rewright::mend {

struct Word {
  /// The last word of a comment or docstring includes the closing marker.
  Span span;
  size_t width = 0;
  bool may_start_line = true;
};

/// A paragraph's words, and where its lines start among them.
struct Words {
  std::vector<Word> all;
  /// One more entry than there are lines.
  std::vector<size_t> line_starts;
};

Words words_of(std::string_view text, const Paragraph& paragraph, Dialect dialect);

}  // namespace rewright::mend
