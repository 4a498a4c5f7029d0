#include "discover/learn/search.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "discover/learn/change.h"
#include "discover/learn/trial.h"
#include "discover/suggest/word_list.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::discover::learning {
namespace {

constexpr size_t most_rounds = 6;
constexpr size_t most_narrower_tries = 6;
constexpr size_t stray_exceptions = 2;
constexpr size_t most_voters = 1500;
constexpr size_t most_rivals_of_a_kind = 20;
constexpr size_t most_sampled_excerpts = 150;
/// The search stops after handing the engine this many bytes. A run itself counts as
/// `cost_of_a_run`.
constexpr size_t work_allowed = size_t{250} << 20;
constexpr size_t cost_of_a_run = 5000;

/// At most `most` of the items, evenly spread.
template <typename Item>
std::vector<Item> spread(std::vector<Item> items, size_t most) {
  if (items.size() <= most) return items;
  std::vector<Item> some;
  some.reserve(most);
  for (size_t index = 0; index < most; ++index) some.push_back(items[index * items.size() / most]);
  return some;
}

struct Contender {
  Guess guess;
  LearnedRule rule;
  Score score;

  /// Greater is better.
  auto rank() const {
    constexpr size_t telling_examples = 8;
    const auto context = static_cast<ptrdiff_t>(guess.context);
    // A name of several parts is the same name wherever it stands.
    const bool is_distinctive =
        guess.kind == Guess::Kind::word && guess.context == 0 && name_parts(guess.from).size() > 1;
    const bool has_blank_end = is_blank(guess.from.front()) || is_blank(guess.from.back());
    const bool trusts_context = score.distinct >= telling_examples;
    return std::tuple(score.points, !has_blank_end, -static_cast<int>(guess.kind),
                      !guess.may_cut_operand, is_distinctive, guess.qualifier,
                      trusts_context ? context : -context,
                      trusts_context && guess.kind == Guess::Kind::regex ? guess.needle.size() : 0,
                      -static_cast<ptrdiff_t>(guess.from.size()));
  }
};

/// Finds the guesses with a wildcard that drops the same text in every example. Such a text is a
/// condition of the edit, as `NULL` is where `x == NULL` becomes `!x`.
class DroppedTexts {
 public:
  void note(size_t ballot, const std::vector<std::string>& dropped) {
    if (dropped.empty()) return;
    auto& shared = shared_.try_emplace(ballot, dropped.begin(), dropped.end()).first->second;
    for (size_t index = 0; index < std::min(shared.size(), dropped.size()); ++index) {
      if (shared[index] != dropped[index]) shared[index].reset();
    }
  }

  bool has_constant(size_t ballot) const {
    const auto entry = shared_.find(ballot);
    return entry != shared_.end() && std::any_of(entry->second.begin(), entry->second.end(),
                                                 [](const auto& text) { return text.has_value(); });
  }

 private:
  std::unordered_map<size_t, std::vector<std::optional<std::string>>> shared_;
};

/// Each changed stretch votes for the rules that would explain it. Starting from the stretch with
/// the best-liked guess, the engine tries that stretch's guesses, and the winner is applied.
class RuleSearch {
 public:
  explicit RuleSearch(std::vector<Excerpt> excerpts) : excerpts_(std::move(excerpts)) {}

  std::vector<LearnedRule> run() {
    for (size_t round = 0; round < most_rounds; ++round) {
      const size_t known = rules_.size();
      start_round();
      for (const Voter& voter : poll()) {
        if (work_ > work_allowed) return std::move(rules_);
        if (stretch_at(voter).text == voter.text) explain(voter);
      }
      if (rules_.size() == known) break;
    }
    return std::move(rules_);
  }

 private:
  struct Voter {
    size_t excerpt = 0;
    size_t stretch = 0;
    std::string text;
    size_t best_votes = 0;
    std::vector<size_t> ballots;  ///< Hashes of its guesses.
  };

  const Stretch& stretch_at(const Voter& voter) const {
    return excerpts_[voter.excerpt].stretches[voter.stretch];
  }

  static size_t hash_of(const Guess& guess) { return std::hash<std::string>()(guess.key()); }

  void start_round() {
    votes_.clear();
    refuted_.clear();
    holders_.clear();
    lowercase_.clear();
    for (const Excerpt& excerpt : excerpts_) lowercase_.push_back(ascii_lowercase(excerpt.text()));
  }

  std::vector<Voter> poll() {
    std::vector<Voter> voters;
    for (size_t excerpt = 0; excerpt < excerpts_.size(); ++excerpt) {
      const std::vector<Stretch>& stretches = excerpts_[excerpt].stretches;
      for (size_t index = 0; index < stretches.size(); ++index) {
        if (stretches[index].text != stretches[index].goal) voters.push_back({excerpt, index});
      }
    }
    if (rules_.empty()) changes_ = voters.size();
    voters = spread(std::move(voters), most_voters);
    DroppedTexts dropped;
    for (Voter& voter : voters) {
      voter.text = stretch_at(voter).text;
      for (const Guess& guess : guesses_for(stretch_at(voter))) {
        voter.ballots.push_back(hash_of(guess));
        ++votes_[voter.ballots.back()];
        dropped.note(voter.ballots.back(), guess.dropped);
      }
    }
    for (Voter& voter : voters) {
      for (const size_t ballot : voter.ballots) {
        if (dropped.has_constant(ballot)) votes_[ballot] = 0;
        voter.best_votes = std::max(voter.best_votes, votes_[ballot]);
      }
    }
    std::stable_sort(voters.begin(), voters.end(),
                     [](const Voter& a, const Voter& b) { return a.best_votes > b.best_votes; });
    return voters;
  }

  bool is_real_word(const std::string& word) {
    if (!looked_for_words_) {
      looked_for_words_ = true;
      try {
        real_words_.emplace(std::vector<std::string>());
      } catch (const Error&) {
        real_words_.reset();  // Without a list, only the diff's other lines can object.
      }
    }
    return real_words_ && real_words_->has(word);
  }

  bool is_believed_at_once(const Guess& guess) {
    if (guess.kind == Guess::Kind::spelling) return !is_real_word(guess.from);
    const auto is_one_name = [](const std::string& text) {
      return text.size() >= 3 && !is_digit(text[0]) &&
             std::all_of(text.begin(), text.end(), is_name_byte);
    };
    // Among many edits, a name that changes once was not renamed. Among two, none comes twice.
    constexpr size_t few_changes = 100;
    if (guess.stands_alone) return guess.kind == Guess::Kind::url || changes_ <= few_changes;
    return (changes_ <= 2 && guess.kind == Guess::Kind::word && is_one_name(guess.from) &&
            is_one_name(guess.to));
  }

  std::vector<Guess> rivals_for(const Voter& voter) {
    std::vector<std::pair<size_t, Guess>> ranked;
    for (Guess& guess : guesses_for(stretch_at(voter))) {
      const size_t hash = hash_of(guess);
      if (refuted_.contains(hash) || (votes_[hash] < 2 && !is_believed_at_once(guess))) continue;
      ranked.emplace_back(votes_[hash], std::move(guess));
    }
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
      return std::pair(a.first, b.second.context) > std::pair(b.first, a.second.context);
    });
    std::vector<Guess> rivals;
    std::unordered_map<Guess::Kind, size_t> taken;
    for (auto& entry : ranked) {
      if (++taken[entry.second.kind] <= most_rivals_of_a_kind)
        rivals.push_back(std::move(entry.second));
    }
    return rivals;
  }

  const std::vector<size_t>& holders_of(const std::string& needle) {
    const auto [entry, is_new] = holders_.try_emplace(needle);
    for (size_t index = 0; is_new && index < excerpts_.size(); ++index) {
      if (lowercase_[index].find(needle) != std::string::npos) entry->second.push_back(index);
      work_ += lowercase_[index].size() / 32;
    }
    return entry->second;
  }

  std::vector<Outcome> try_on(const LearnedRule& rule, const std::vector<size_t>& chosen) {
    work_ += cost_of_a_run;
    for (const size_t index : chosen) work_ += lowercase_[index].size();
    return try_rule(rule, excerpts_, chosen);
  }

  static LearnedRule unlimited_rule(const Guess& guess) {
    return {guess.kind,
            {{guess.from, guess.to}},
            guess.kind == Guess::Kind::pattern ? "all" : "",
            guess.where};
  }

  /// Rivals meet on the same excerpts, so that their scores compare.
  std::vector<size_t> arena_for(const Voter& voter, const std::vector<Guess>& rivals) {
    std::set<size_t> arena = {voter.excerpt};
    std::set<std::string_view> needles;
    for (const Guess& guess : rivals) needles.insert(guess.needle);
    for (const std::string_view needle : needles) {
      const std::vector<size_t> some =
          spread(holders_of(std::string(needle)), most_sampled_excerpts);
      arena.insert(some.begin(), some.end());
    }
    return {arena.begin(), arena.end()};
  }

  void explain(const Voter& voter) {
    std::vector<Guess> rivals = rivals_for(voter);
    const std::vector<size_t> arena = arena_for(voter, rivals);
    std::vector<Contender> contenders;
    for (Guess& guess : rivals) {
      std::vector<size_t> chosen = arena;
      std::erase_if(chosen, [&](size_t index) {
        return lowercase_[index].find(guess.needle) == std::string::npos;
      });
      LearnedRule rule = unlimited_rule(guess);
      std::vector<Outcome> outcomes = try_on(rule, chosen);
      fit_limits(rule, outcomes, excerpts_);
      const Score score = score_of(outcomes);
      if (is_convincing(guess, score)) {
        contenders.push_back({std::move(guess), std::move(rule), score});
      } else {
        refuted_.insert(hash_of(guess));
      }
    }
    std::stable_sort(contenders.begin(), contenders.end(),
                     [](const Contender& a, const Contender& b) { return a.rank() > b.rank(); });
    // A rule with several exceptions gives way to a narrower one that has none, if that is not
    // tiny.
    std::set<ptrdiff_t> tried;
    for (const Contender& contender : contenders) {
      if (tried.size() == most_narrower_tries ||
          contender.score.points * 3 < contenders[0].score.points)
        break;
      if (contender.score.wrong > stray_exceptions || !tried.insert(contender.score.points).second)
        continue;
      if (adopt(contender.guess, stray_exceptions)) return;
    }
    for (const Contender& contender : contenders) {
      if (adopt(contender.guess, SIZE_MAX)) return;
      refuted_.insert(hash_of(contender.guess));
    }
  }

  bool is_convincing(const Guess& guess, const Score& score) {
    if (!score.holds() || score.points <= 0) return false;
    const bool has_captures =
        guess.kind == Guess::Kind::regex || guess.kind == Guess::Kind::pattern;
    return (has_captures ? score.distinct : score.right) >= 2 || is_believed_at_once(guess);
  }

  /// Tries a guess on the whole diff, and applies it if it holds there too.
  bool adopt(const Guess& guess, size_t most_wrong) {
    const std::vector<size_t>& holders = holders_of(guess.needle);
    LearnedRule rule = unlimited_rule(guess);
    std::vector<Outcome> outcomes = try_on(rule, holders);
    fit_limits(rule, outcomes, excerpts_);
    if (score_of(outcomes).wrong > most_wrong) return false;
    if (!rule.in.empty() || !rule.not_in.empty() || guess.kind == Guess::Kind::pattern)
      outcomes = try_on(rule, holders);
    const Score score = score_of(outcomes);
    if (!is_convincing(guess, score)) return false;

    rule.edits = score.right;
    rule.examples = examples_among(outcomes);
    for (Outcome& outcome : outcomes) {
      // No later rule may be learned from taking a wrong edit back.
      if (outcome.gain <= 0) outcome.revision.before.goal = outcome.revision.after;
      revise(excerpts_[outcome.excerpt], {outcome.revision});
    }
    for (const size_t index : holders) lowercase_[index] = ascii_lowercase(excerpts_[index].text());
    rules_.push_back(std::move(rule));
    return true;
  }

  std::vector<RuleExample> examples_among(const std::vector<Outcome>& outcomes) const {
    constexpr size_t most_places = 4;
    std::vector<const Outcome*> places;
    for (const Outcome& outcome : outcomes) {
      if (outcome.gain > 0 && outcome.is_exact) places.push_back(&outcome);
    }
    std::vector<RuleExample> examples;
    for (const Outcome* place : spread(std::move(places), most_places)) {
      const Revision& revision = place->revision;
      examples.push_back({std::string(file_name(excerpts_[place->excerpt].path)),
                          revision.before.text, revision.after});
    }
    return examples;
  }

  std::vector<Excerpt> excerpts_;
  std::vector<std::string> lowercase_;
  std::vector<LearnedRule> rules_;
  std::unordered_map<size_t, size_t> votes_;
  std::unordered_set<size_t> refuted_;
  std::unordered_map<std::string, std::vector<size_t>> holders_;
  std::optional<vocabulary::WordList> real_words_;
  bool looked_for_words_ = false;
  size_t changes_ = 0;
  size_t work_ = 0;
};

}  // namespace

std::vector<LearnedRule> search_rules(std::vector<Excerpt> excerpts) {
  return RuleSearch(std::move(excerpts)).run();
}

}  // namespace rewright::discover::learning
