#pragma once

#include <optional>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/guess.h"
#include "rewright/spec/program.h"
#include "rewright/syntax/scope.h"

namespace rewright::discover::learning {

/// Throws Error where the transform is not valid.
spec::Program program_of(const LearnedTransform& transform);

/// Runs the engine on the chosen excerpts, each as a file of its own, and returns each one's edits.
/// Nothing when the run fails.
std::optional<std::vector<EditSet>> run_on(const LearnedTransform& transform,
                                           const std::vector<Excerpt>& excerpts,
                                           const std::vector<size_t>& chosen);

/// One place where a rule acted, judged by the diff.
struct Outcome {
  size_t excerpt = 0;
  Revision revision;
  syntax::Scopes scopes = syntax::scope::none;
  /// By how many tokens it came nearer to the goal. Not above 0 for a wrong edit.
  ptrdiff_t gain = 0;
  /// Every token that it changed is one that the diff changes.
  bool is_exact = false;
};

/// Empty when the engine refuses the rule.
std::vector<Outcome> try_rule(const LearnedRule& rule, const std::vector<Excerpt>& excerpts,
                              const std::vector<size_t>& chosen);

struct Score {
  size_t right = 0;
  size_t wrong = 0;
  size_t distinct = 0;  ///< Different texts among the right ones.
  ptrdiff_t points = 0;

  /// People miss a place now and then, so a few wrong edits do not refute a rule.
  bool holds() const { return right > 0 && wrong * 20 <= right; }
};

Score score_of(const std::vector<Outcome>& outcomes);

/// Gives a rule the scope and files that its outcomes support, and drops the outcomes outside them.
void fit_limits(LearnedRule& rule, std::vector<Outcome>& outcomes,
                const std::vector<Excerpt>& excerpts);

}  // namespace rewright::discover::learning
