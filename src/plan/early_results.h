#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rewright/rules/rule.h"

namespace rewright::plan {

/// What the steps of a batch have found in one file before any of them edited it, so that it is
/// parsed once for all. A result holds only while no step does more than to swap names.
class EarlyResults {
 public:
  /// `result` is for `text`, which no step has edited yet.
  void add(size_t step, rules::RuleResult result, std::string_view text);
  /// A step's result for the text as it is now. Nothing when the step must search again.
  std::optional<rules::RuleResult> take(size_t step);
  /// Drops all results unless this one, which is about to be carried out, leaves them good.
  void expect(const rules::RuleResult& result, std::string_view text);
  void follow(const EditSet& edits);

 private:
  std::map<size_t, rules::RuleResult> results_;
  std::vector<OffsetMap> edits_;  ///< Those of each step since the results were found.
};

}  // namespace rewright::plan
