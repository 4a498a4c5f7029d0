#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mend/layout/markup.h"
#include "mend/layout/passage.h"

namespace rewright::mend {

/// A line of a passage, taken apart.
struct OutlineLine {
  enum class Role : uint8_t { blank, fixed, flowing };

  Role role = Role::blank;
  Span whole;
  /// From its marker to its last word.
  Span text;
  /// Where its words start, after any markers.
  size_t words_begin = 0;
  Marker::Kind marker = Marker::Kind::none;
  /// What starts a new line that is level with `text`: comment marker, quote marks and blanks.
  std::string lead;
  /// The same for a line that is level with what follows its bullets.
  std::string item_lead;
  size_t indent = 0;  ///< The width of `lead`.
  size_t quote_depth = 0;
  bool ends_in_hard_break = false;
};

/// Tells running text from all that must stay as it is. One entry for each line of the passage.
std::vector<OutlineLine> outline_of(std::string_view text, const Passage& passage);

}  // namespace rewright::mend
