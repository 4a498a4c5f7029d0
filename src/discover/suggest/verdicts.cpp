#include "discover/suggest/verdicts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "discover/suggest/slips.h"
#include "discover/suggest/word_forms.h"
#include "rewright/match/word_scan.h"

namespace rewright::discover::vocabulary {
namespace {

constexpr size_t longest_word = 24;
constexpr size_t long_stem = 6;
// How often docs must use a word for it to be a correction, and how much more than the slip.
constexpr size_t fewest_uses_if_listed = 3;
constexpr size_t fewest_uses_if_unlisted = 10;
constexpr size_t least_ratio = 3;

// A score adds up the evidence for a pair, in the unit of slip_cost().
constexpr double sure_score = -0.8;
constexpr double doubtful_score = -2.3;
constexpr double clear_lead = 0.5;

bool has_word_length(const Usage& usage) {
  return usage.word.size() >= shortest_word && usage.word.size() <= longest_word;
}

bool is_odd(const Usage& usage) { return usage.odd_count * 2 > usage.count; }

bool may_be_correction(const Usage& usage) {
  if (!has_word_length(usage)) return false;
  if (usage.is_listed) return usage.count >= fewest_uses_if_listed;
  return usage.count >= fewest_uses_if_unlisted && !is_odd(usage);
}

/// Shortest first, so that a stem is judged before the words made from it.
template <typename Test>
std::vector<const Usage*> usages_where(const Census& census, Test test) {
  std::vector<const Usage*> found;
  for (const auto& entry : census.usages()) {
    if (test(entry.second)) found.push_back(&entry.second);
  }
  std::sort(found.begin(), found.end(), [](const Usage* a, const Usage* b) {
    return a->word.size() != b->word.size() ? a->word.size() < b->word.size() : a->word < b->word;
  });
  return found;
}

std::vector<std::string_view> words_of(const std::vector<const Usage*>& usages) {
  std::vector<std::string_view> words;
  words.reserve(usages.size());
  for (const Usage* usage : usages) words.emplace_back(usage->word);
  return words;
}

double log_of(size_t count) { return std::log10(static_cast<double>(count)); }

/// Among short words, nearly any letters are a slip from something.
double length_score(size_t length) {
  constexpr std::array<double, 10> scores{0, 0, 0, -3.2, -2.2, -1, 0, 0.7, 1.3, 1.7};
  return length < scores.size() ? scores[length] : 2.1;
}

class CensusJudge {
 public:
  explicit CensusJudge(const Census& census)
      : census_(census),
        corrections_(usages_where(census, may_be_correction)),
        near_words_(words_of(corrections_)) {}

  std::vector<Verdict> verdicts() {
    std::vector<Verdict> all;
    for (const Usage* word : usages_where(census_, [&](const Usage& u) { return is_suspect(u); })) {
      const std::optional<Verdict> verdict = judge(*word);
      if (!verdict) continue;
      all.push_back(*verdict);
      if (verdict->score >= sure_score) misspelled_.insert(word);
    }
    // A slip that is common enough to be taken for a word must not spread.
    std::erase_if(all, [&](const Verdict& v) { return misspelled_.contains(v.correction); });
    return all;
  }

 private:
  bool has_use(std::string_view word, Evidence::Fact (*use)(uint64_t)) const {
    return census_.evidence().has(use(match::word_hash(word)));
  }

  bool is_suspect(const Usage& usage) const {
    return !usage.sightings.empty() && has_word_length(usage) && !is_odd(usage) &&
           !has_use(usage.word, Evidence::name);
  }

  /// Whether the tree uses a word in earnest, so that others may be made from it. A short one turns
  /// up by chance inside many a slip, and has to be used at least `often` times.
  bool is_stem(std::string_view word, size_t often) const {
    const Usage* usage = census_.find(word);
    if (usage == nullptr || usage->count < often || misspelled_.contains(usage)) return false;
    return usage->is_listed || usage->count >= fewest_uses_if_unlisted ||
           (word.size() >= long_stem && has_use(word, Evidence::name));
  }

  std::optional<Verdict> judge(const Usage& word) const {
    std::vector<Verdict> options;
    for (const size_t index : near_words_.near(word.word)) {
      const Usage& correction = *corrections_[index];
      if (are_regional_spellings(word.word, correction.word)) return std::nullopt;
      if (correction.count < word.count * least_ratio || misspelled_.contains(&correction))
        continue;
      options.push_back({&word, &correction, likeness(word, correction)});
    }
    if (options.empty()) return std::nullopt;
    std::stable_sort(options.begin(), options.end(),
                     [](const Verdict& a, const Verdict& b) { return a.score > b.score; });
    Verdict best = options.front();
    const bool has_rival = options.size() > 1 && best.score - options[1].score < clear_lead;
    best.score += length_score(word.word.size()) - signs_of_intent(word) -
                  signs_of_coinage(word.word, *best.correction);
    if (best.score < doubtful_score) return std::nullopt;
    best.is_doubtful = has_rival || best.score < sure_score;
    return best;
  }

  /// How well the correction explains the word.
  double likeness(const Usage& word, const Usage& correction) const {
    return 0.6 * std::min(log_of(correction.count) - log_of(word.count), 3.0) +
           fit_in_context(word, correction) - slip_cost(correction.word, word.word) -
           (correction.is_listed ? 0 : 0.9);
  }

  /// Above 0 when the words beside the sightings are elsewhere seen beside the correction.
  double fit_in_context(const Usage& word, const Usage& correction) const {
    const uint64_t hash = match::word_hash(correction.word);
    const Evidence& evidence = census_.evidence();
    // The more often a word is used, the more it says that a phrase with it never is.
    const double miss = -0.25 * log_of(correction.count) + 0.25;
    constexpr double hit = 0.6;
    double fit = 0;
    for (const Sighting& at : word.sightings) {
      if (at.before != 0) fit += evidence.has(Evidence::phrase(at.before, hash)) ? hit : miss;
      if (at.after != 0) fit += evidence.has(Evidence::phrase(hash, at.after)) ? hit : miss;
    }
    return fit / static_cast<double>(word.sightings.size());
  }

  /// A slip is made once in a file, while a term comes back, and turns up in names.
  double signs_of_intent(const Usage& word) const {
    return (has_use(word.word, Evidence::part_of_name) ? 1 : 0) + (word.odd_count > 0 ? 0.5 : 0) +
           1.5 * (log_of(word.count) - log_of(word.files));
  }

  double signs_of_coinage(std::string_view word, const Usage& correction) const {
    if (correction.is_listed && has_slip_before_ending(word, correction.word)) return 0;
    const WordTest stem_of_inflection = [&](std::string_view part) {
      if (part.size() >= long_stem) return census_.list().has(part) || is_stem(part, 0);
      return is_stem(part, correction.count / (part.size() > 3 ? 40 : 4));
    };
    const WordTest stem = [&](std::string_view part) {
      return is_stem(part, correction.count / (part.size() > 3 ? 10 : 2));
    };
    const bool is_likeliest = slip_cost(correction.word, word) <= likeliest_slip;
    if (is_inflected(word, stem_of_inflection)) return is_likeliest ? 1.5 : 4;
    // A doubled first letter is more often a tag, as in "nnodes".
    if (is_likeliest && word.substr(1) != correction.word) return 0;
    if (has_prefix(word, stem) || has_tag(word, stem)) return 3;
    return is_compound(word, stem) ? 1.5 : 0;
  }

  const Census& census_;
  std::vector<const Usage*> corrections_;
  NearWords near_words_;
  std::unordered_set<const Usage*> misspelled_;
};

}  // namespace

std::vector<Verdict> find_misspellings(const Census& census) {
  std::vector<Verdict> verdicts = CensusJudge(census).verdicts();
  std::stable_sort(verdicts.begin(), verdicts.end(), [](const Verdict& a, const Verdict& b) {
    return std::tie(a.is_doubtful, b.score) < std::tie(b.is_doubtful, a.score);
  });
  return verdicts;
}

}  // namespace rewright::discover::vocabulary
