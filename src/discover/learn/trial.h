#pragma once

#include <optional>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"
#include "rewright/spec/program.h"

namespace rewright::discover::learning {

/// Throws Error where the transform is not valid.
spec::Program program_of(const LearnedTransform& transform);

/// Its path, or only its name where that lies outside the root.
std::string path_for_trial(const Excerpt& excerpt);

/// Runs the engine on the chosen excerpts, each as a file of its own, and returns each one's edits.
/// Nothing when the run fails.
std::optional<std::vector<EditSet>> run_on(LearnedTransform transform,
                                           const std::vector<Excerpt>& excerpts,
                                           const std::vector<size_t>& chosen);

/// One place where a rule acted, judged by the diff.
struct Outcome {
  enum class Verdict : uint8_t {
    right,    ///< Every token that it changed is one that the diff changes.
    wrong,    ///< The diff leaves the place, or changes it otherwise.
    unknown,  ///< The diff removes the line, or writes it anew.
  };

  size_t excerpt = 0;
  Revision revision;
  Verdict verdict = Verdict::unknown;
};

struct Trial {
  std::vector<Outcome> outcomes;
  size_t right = 0;
  size_t wrong = 0;
  size_t otherwise = 0;  ///< Wrong ones where the diff writes something else.
  size_t points = 0;     ///< The tokens that it changed rightly.

  /// People miss a place now and then, so a few wrong edits do not refute a rule.
  bool holds() const { return right > 0 && (wrong - otherwise) * 20 + otherwise * 5 <= right; }
};

/// Whether the engine takes the rule, which a trial does not fully tell.
bool is_accepted(LearnedRule rule);

/// Empty when the engine refuses the rule.
Trial try_rule(LearnedRule rule, const std::vector<Excerpt>& excerpts,
               const std::vector<size_t>& chosen);

}  // namespace rewright::discover::learning
