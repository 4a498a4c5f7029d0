#pragma once

#include <string>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/guess.h"
#include "discover/learn/tokens.h"

namespace rewright::discover::learning {

/// One stretch and its goal, compared token by token. It views the stretch.
struct TokenChange {
  explicit TokenChange(const Stretch& stretch);

  std::string old_text(Span range) const;
  std::string new_text(Span range) const;
  /// The old tokens in `range` and what they become, both widened to whole differences.
  Difference window(Span range) const;
  /// Each difference and each short run of them, with every choice of a few tokens around it.
  /// The second of a pair counts those tokens.
  std::vector<std::pair<Difference, size_t>> windows() const;

  Tokens from;
  Tokens to;
  std::vector<Difference> parts;
};

/// In lower case, the longest part of any name in `text`, or failing that its first mark.
std::string needle_in(std::string_view text);

// Each adds the rules of its kinds that would make some or all of the change.
void guess_literals(const TokenChange& change, std::vector<Guess>& guesses);
void guess_regexes(const TokenChange& change, std::vector<Guess>& guesses);
void guess_added_lines(const Stretch& stretch, std::vector<Guess>& guesses);
void guess_patterns(const TokenChange& change, std::vector<Guess>& guesses);

std::vector<Guess> guesses_for(const Stretch& stretch);

}  // namespace rewright::discover::learning
