#pragma once

#include <vector>

#include "discover/suggest/census.h"

namespace rewright::discover::vocabulary {

/// A word that is likely a misspelling of another.
struct Verdict {
  const Usage* word = nullptr;
  const Usage* correction = nullptr;
  double score = 0;
  bool is_doubtful = false;
};

/// Best first, the doubtful ones last. Each word has a sighting.
std::vector<Verdict> find_misspellings(const Census& census);

}  // namespace rewright::discover::vocabulary
