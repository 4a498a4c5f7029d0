#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

using StretchId = std::pair<size_t, size_t>;  ///< An excerpt and a stretch.

/// Where a rule was right.
struct Support {
  bool is_for_lines = false;  ///< It adds or removes whole ones.
  std::string kind;           ///< The key that the most edits share with its own.
  size_t edits_of_kind = 0;
  std::vector<StretchId> places;
  std::set<StretchId> reached;  ///< Rightly or not.
};

struct DiffSize {
  size_t files = 0;
  size_t changed_lines = 0;
  size_t edits = 0;
};

DiffSize size_of(const std::vector<Excerpt>& excerpts);

/// Doubts the rules that hold, but may be chance or a part of something else. `excerpts` are as
/// the rules leave them.
void weigh_rules(std::vector<LearnedRule>& rules, const std::vector<Support>& supports,
                 const std::vector<Excerpt>& excerpts, const DiffSize& size);

}  // namespace rewright::discover::learning
