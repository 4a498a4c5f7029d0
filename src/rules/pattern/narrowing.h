#pragma once

#include <vector>

#include "rewright/rules/rule_spec.h"
#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// The keys that keep only some of a pattern's matches: `as`, `inside`, `not_inside`, and the
/// kinds in `where`.
class Narrowing {
 public:
  Narrowing(const RuleSpec& spec, const CaptureConditions& where);

  bool needs_grammar() const;
  /// Whether any pattern of `inside` or `not_inside` passes the test.
  bool has_pattern(bool (*test)(const Pattern&)) const;
  /// A match that would need a parse that cannot be had stays, with its doubt.
  void apply(std::vector<Found>& found, const Subject& subject) const;

 private:
  /// Any of these.
  struct Surroundings {
    std::vector<Pattern> patterns;
    syntax::Kinds kinds = 0;

    bool empty() const { return patterns.empty() && kinds == 0; }
  };
  class Finder;

  static Surroundings read_surroundings(const RuleSpec& spec, std::string_view key);
  bool has_kinds(const Found& found) const;

  syntax::Kinds as_ = 0;
  std::vector<CaptureConditions::OfKind> where_;
  Surroundings inside_;
  Surroundings not_inside_;
};

}  // namespace rewright::rules::pattern
