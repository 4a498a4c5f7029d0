#pragma once

#include <set>
#include <vector>

#include "rewright/match/literal_set.h"
#include "rewright/text/edit.h"

namespace rewright::plan {

/// Says in one scan which of several rules can match a text.
class Prefilter {
 public:
  /// Indexes into the list of needles that the prefilter was made from.
  using Candidates = std::set<size_t>;

  explicit Prefilter(const std::vector<match::Needles>& needles);

  Candidates candidates(std::string_view text) const;
  /// Adds those that can match only since `edits` made `edited`.
  void add_candidates(std::string_view edited, const EditSet& edits, Candidates& candidates) const;

 private:
  std::vector<match::Literal> index_literals(const std::vector<match::Needles>& needles);
  void scan(std::string_view text, Candidates& candidates) const;

  size_t rule_count_;
  size_t longest_literal_ = 0;
  Candidates unfiltered_;
  std::vector<size_t> owners_;  ///< Of each literal.
  match::LiteralSet literals_;
};

}  // namespace rewright::plan
