#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::finder {

/// True when `name` is the rule's id, or names a transform that the rule came from.
bool names_rule(std::string_view name, std::string_view rule_id);

/// The stretches of a text that its `ignore`, `ignore-next-line` and `off` comments exempt from one
/// rule.
class Suppressions {
 public:
  Suppressions(std::string_view text, std::string_view rule_id);
  bool exempts(Span span) const;

 private:
  std::vector<Span> stretches_;
};

}  // namespace rewright::finder
