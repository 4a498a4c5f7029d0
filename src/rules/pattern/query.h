#pragma once

#include <optional>
#include <vector>

#include "rules/pattern/narrowing.h"
#include "rules/pattern/prefilter.h"

namespace rewright::rules::pattern {

/// A pattern rule, read and checked.
struct Query {
  enum class Deletes : uint8_t { nothing, line, statement };

  /// Mistakes throw a located Error.
  explicit Query(const RuleSpec& spec);

  bool may_match(std::string_view text) const;

  /// Those that every alternative has. They have the same numbers in each.
  std::vector<std::string> captures;
  std::vector<Pattern> patterns;
  std::vector<Prefilter> prefilters;
  std::optional<match::Template> to;
  CaptureConditions conditions;
  Narrowing narrowing;
  Deletes deletes = Deletes::nothing;
};

}  // namespace rewright::rules::pattern
