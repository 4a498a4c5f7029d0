#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mend/layout/outline.h"

namespace rewright::mend {

/// Lines among which words may move.
struct Paragraph {
  std::span<const OutlineLine> lines;
  /// What a line that is added at its end starts with.
  std::string hanging_lead;
};

/// The paragraphs of a passage that hold any of `wanted`. They view `outline`.
std::vector<Paragraph> paragraphs_holding(std::string_view text, const Passage& passage,
                                          const std::vector<OutlineLine>& outline,
                                          const std::vector<Span>& wanted);

}  // namespace rewright::mend
