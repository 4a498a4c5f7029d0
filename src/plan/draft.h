#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/plan/plan.h"
#include "rewright/syntax/language.h"

namespace rewright::plan {

/// What the rules so far have made of one path. Paths that no rule touched have none.
struct Draft {
  struct Count {
    size_t rule = 0;
    size_t matches = 0;
    size_t edits = 0;
    size_t unfixed = 0;
  };

  /// Set once a rule has matched in the file's text.
  std::optional<tree::Fingerprint> before;
  EditSet text_edits;  ///< To the decoded text, for later passes.
  EditSet byte_edits;  ///< The same, to the file's bytes.
  const syntax::Language* chosen_language = nullptr;

  std::vector<Finding> findings;
  std::vector<Count> counts;  ///< By rule.
  std::string skip_reason;
  std::string error;

  Count& count_for(size_t rule) {
    if (counts.empty() || counts.back().rule != rule) counts.push_back({rule});
    return counts.back();
  }
};

}  // namespace rewright::plan
