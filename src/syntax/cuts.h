#pragma once

#include <vector>

#include "rewright/syntax/brackets.h"
#include "rewright/syntax/document.h"

namespace rewright::syntax {

/// What a search for the ends of statements takes in one step.
struct Skipped {
  enum class Kind : uint8_t { comment, string, directive };

  Span span;
  Kind kind = Kind::comment;
};

/// The comments, strings and directives, in order and apart.
std::vector<Skipped> find_skipped(const Document& document);

/// Where the second and later statements or items of a block start.
struct Cuts {
  std::vector<size_t> statements;
  std::vector<size_t> items;
};

/// Reads `inside`, and passes over `bodies`, which are the large ones among all `pairs`.
Cuts find_cuts(const Document& document, Span inside, const std::vector<Skipped>& skipped,
               const std::vector<Bracket>& pairs, const std::vector<Bracket>& bodies);

}  // namespace rewright::syntax
