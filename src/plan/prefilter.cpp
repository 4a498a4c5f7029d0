#include "plan/prefilter.h"

#include <algorithm>

namespace rewright::plan {

Prefilter::Prefilter(const std::vector<match::Needles>& needles)
    : rule_count_(needles.size()),
      literals_(index_literals(needles), match::LiteralSet::Report::at_least_once) {}

std::vector<match::Literal> Prefilter::index_literals(const std::vector<match::Needles>& needles) {
  std::vector<match::Literal> all;
  for (size_t rule = 0; rule < needles.size(); ++rule) {
    if (needles[rule].takes_every_file()) {
      unfiltered_.insert(rule);
      continue;
    }
    for (const match::Literal& literal : needles[rule].literals()) {
      all.push_back(literal);
      owners_.push_back(rule);
      longest_literal_ = std::max(longest_literal_, literal.text.size());
    }
  }
  return all;
}

Prefilter::Candidates Prefilter::candidates(std::string_view text) const {
  Candidates found = unfiltered_;
  scan(text, found);
  return found;
}

void Prefilter::add_candidates(std::string_view edited, const EditSet& edits,
                               Candidates& candidates) const {
  const OffsetMap map(edits);
  Span window;
  for (const Span written : map.written()) {
    const size_t begin = written.begin - std::min(written.begin, longest_literal_);
    if (begin > window.end) {
      scan(window.of(edited), candidates);
      window.begin = begin;
    }
    window.end = written.end + longest_literal_;
  }
  scan(window.of(edited), candidates);
}

void Prefilter::scan(std::string_view text, Candidates& candidates) const {
  if (text.empty() || candidates.size() == rule_count_) return;
  literals_.scan(text, [this, &candidates](match::LiteralSet::Occurrence occurrence) {
    candidates.insert(owners_[occurrence.literal]);
    return candidates.size() < rule_count_;
  });
}

}  // namespace rewright::plan
