#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "rewright/match/literal_set.h"
#include "rewright/text/edit.h"

namespace rewright::plan {

/// Says in one scan which of several rules can match a text. An empty path stands for any file.
class Prefilter {
 public:
  /// Indexes into the list of needles that the prefilter was made from.
  using Candidates = std::set<size_t>;

  struct Sifted {
    Candidates candidates;
    size_t quiet_until = 0;  ///< Every needle in the text ends after this.
  };

  explicit Prefilter(const std::vector<match::Needles>& needles);

  Sifted sift(std::string_view path, std::string_view text) const;
  bool passes(std::string_view text) const { return !sift("", text).candidates.empty(); }
  /// Adds those that can match only since `edits` made `edited`.
  void add_candidates(std::string_view path, std::string_view edited, const EditSet& edits,
                      Candidates& candidates) const;

 private:
  struct Restricted {
    size_t rule = 0;
    match::Needles::PathTest is_spared = nullptr;
    match::LiteralSet literals;

    bool counts_for(std::string_view path) const { return path.empty() || !is_spared(path); }
  };

  /// The needles that are words of one cut. Many are quicker to hash than to search for.
  struct Words {
    match::WordFilter filter;
    std::unordered_multimap<uint64_t, size_t> owners;  ///< By hash.
  };

  void choose_word_scans(const std::vector<match::Needles>& needles);
  std::vector<match::Literal> index_literals(const std::vector<match::Needles>& needles);
  size_t scan(std::string_view path, std::string_view text, Candidates& candidates) const;

  size_t rule_count_;
  size_t longest_literal_ = 0;
  Candidates unfiltered_;
  std::vector<size_t> owners_;  ///< Of each literal.
  std::vector<Restricted> restricted_;
  std::map<match::WordCut, Words> words_;
  match::LiteralSet literals_;
};

}  // namespace rewright::plan
