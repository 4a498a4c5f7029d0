#pragma once

#include <string>
#include <string_view>

#include "rules/pattern/pattern.h"

namespace rewright::rules::pattern {

/// Rules out a text by its bytes, which is far quicker than lexing it.
class Prefilter {
 public:
  explicit Prefilter(const Pattern& pattern);

  bool may_match(std::string_view text) const;

 private:
  bool may_have_arguments(std::string_view rest) const;

  std::string needle_;
  bool is_word_ = false;  ///< The needle is a whole token.
  bool is_called_ = false;
  /// What the pattern has directly in the parentheses after the needle: `*,` in `f(${a} * ${b},
  /// ${c})`.
  std::string arguments_;
};

}  // namespace rewright::rules::pattern
