#pragma once

#include <string>
#include <string_view>

#include "rewright/plan/plan.h"
#include "rewright/report/style.h"
#include "rewright/text/encoding.h"

namespace rewright::report {

/// Shows the findings of one file in their lines, with carets below.
class Excerpts {
 public:
  /// `bytes` must outlive this.
  Excerpts(std::string_view bytes, Style style) : file_(bytes), style_(style) {}

  /// Two lines, or none when the file has no such place. Findings must come by position.
  std::string of(const plan::Finding& finding);

 private:
  bool move_to(Position position);

  DecodedText file_;
  Style style_;
  size_t offset_ = 0;
  Position position_;
};

}  // namespace rewright::report
