#include "plan/prefilter.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace rewright::plan {

using Report = match::LiteralSet::Report;

// For one rule a scan stops at the first needle anyway, and the rule may have the very same set.
Prefilter::Prefilter(const std::vector<match::Needles>& needles)
    : rule_count_(needles.size()),
      literals_(index_literals(needles),
                needles.size() == 1 ? Report::every_occurrence : Report::at_least_once) {}

void Prefilter::choose_word_scans(const std::vector<match::Needles>& needles) {
  constexpr size_t fewest_words = 48;
  std::map<match::WordCut, size_t> counts;
  for (const match::Needles& some : needles) {
    for (const match::Literal& literal : some.literals()) {
      if (literal.cut) ++counts[*literal.cut];
    }
  }
  for (const auto& [cut, count] : counts) {
    if (count < fewest_words) continue;
    Words& words = words_.emplace(cut, Words{match::WordFilter(count)}).first->second;
    words.filter.may_hold_letters = false;
  }
}

std::vector<match::Literal> Prefilter::index_literals(const std::vector<match::Needles>& needles) {
  choose_word_scans(needles);
  std::vector<match::Literal> all;
  for (size_t rule = 0; rule < needles.size(); ++rule) {
    if (needles[rule].takes_every_file()) {
      unfiltered_.insert(rule);
      continue;
    }
    std::set<std::tuple<std::string_view, bool, std::optional<match::WordCut>>> seen;
    for (const match::Literal& literal : needles[rule].literals()) {
      if (!seen.emplace(literal.text, literal.ignore_case, literal.cut).second) continue;
      longest_literal_ = std::max(longest_literal_, literal.text.size());
      if (literal.cut && words_.contains(*literal.cut)) {
        Words& words = words_.at(*literal.cut);
        const uint64_t hash = match::word_hash(literal.text);
        words.filter.add(hash);
        words.filter.may_hold_letters |= literal.text.size() == 1;
        words.owners.emplace(hash, rule);
        continue;
      }
      all.push_back(literal);
      owners_.push_back(rule);
    }
    for (const auto& [is_spared, literals] : needles[rule].restricted()) {
      restricted_.push_back({rule, is_spared, match::LiteralSet(literals)});
      for (const match::Literal& literal : literals)
        longest_literal_ = std::max(longest_literal_, literal.text.size());
    }
  }
  return all;
}

Prefilter::Sifted Prefilter::sift(std::string_view path, std::string_view text) const {
  Sifted sifted{unfiltered_};
  sifted.quiet_until = scan(path, text, sifted.candidates);
  return sifted;
}

void Prefilter::add_candidates(std::string_view path, std::string_view edited, const EditSet& edits,
                               Candidates& candidates) const {
  const OffsetMap map(edits);
  // Two bytes on either side say where a word starts and ends.
  const size_t margin = longest_literal_ + 4;
  Span window;
  for (const Span written : map.written()) {
    const size_t begin = written.begin - std::min(written.begin, margin);
    if (begin > window.end) {
      scan(path, window.of(edited), candidates);
      window.begin = begin;
    }
    window.end = written.end + margin;
  }
  scan(path, window.of(edited), candidates);
}

/// Returns Sifted::quiet_until.
size_t Prefilter::scan(std::string_view path, std::string_view text, Candidates& candidates) const {
  if (text.empty() || candidates.size() == rule_count_) return 0;
  std::optional<size_t> first;
  literals_.scan(text, [&](match::LiteralSet::Occurrence occurrence) {
    if (!first) first = occurrence.span.begin;
    candidates.insert(owners_[occurrence.literal]);
    return candidates.size() < rule_count_;
  });
  for (const auto& scan : words_) {
    const Words& words = scan.second;
    match::scan_words(text, scan.first, words.filter, [&](Span /*word*/, uint64_t hash) {
      for (auto [owner, end] = words.owners.equal_range(hash); owner != end; ++owner)
        candidates.insert(owner->second);
    });
  }
  for (const Restricted& some : restricted_) {
    if (candidates.contains(some.rule) || !some.counts_for(path)) continue;
    some.literals.scan(text, [&](match::LiteralSet::Occurrence /*occurrence*/) {
      candidates.insert(some.rule);
      return false;
    });
  }
  const bool has_seen_all = unfiltered_.empty() && restricted_.empty() && words_.empty();
  return has_seen_all && literals_.scans_in_order() ? first.value_or(0) : 0;
}

}  // namespace rewright::plan
