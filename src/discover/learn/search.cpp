#include "discover/learn/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "discover/learn/generalise.h"
#include "discover/learn/trial.h"
#include "discover/learn/weigh.h"
#include "discover/suggest/word_list.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::discover::learning {
namespace {

using Form = Reading::Form;
using Verdict = Outcome::Verdict;

constexpr size_t most_rounds = 4;
constexpr size_t most_splits = 2;
/// Among more edits than this, a name that changes once was not renamed.
constexpr size_t few_edits = 100;
/// The search stops after handing the engine this many bytes for each file, or for ten if there are
/// fewer. A run itself counts as `cost_of_a_run`.
constexpr size_t work_for_a_file = size_t{4} << 20;
constexpr size_t cost_of_a_run = 20000;
constexpr size_t cost_of_a_refusal = size_t{4} << 20;
constexpr size_t cost_of_a_match = 500;
constexpr size_t cost_of_parsing = 6;  ///< How many times dearer a pattern is.

struct Candidate {
  Generalisation found;
  Examples examples;
  Trial trial;
};

/// A rule with exceptions gives way to one without that explains nearly as much.
std::pair<size_t, size_t> merit_of(const Trial& trial) {
  if (!trial.holds()) return {};
  return {trial.points * (trial.wrong == 0 ? 10 : 9), SIZE_MAX - trial.wrong};
}

bool has_a_name(const Candidate& candidate) {
  const LearnedRule& rule = candidate.found.rule;
  if (rule.kind != LearnedRule::Kind::pattern) return !rule.needle.empty();
  return std::ranges::any_of(tokens_of(rule.pairs[0].first), [&](std::string_view token) {
    // A hole's name is one letter.
    return is_name(token) && token.size() > 1 &&
           !syntax::is_keyword(candidate.examples[0]->page->document.language(), token);
  });
}

/// Where a wider rule has failed it takes more, since any two places have something that the others
/// lack.
size_t examples_needed(const Generalisation& found, bool is_narrowed) {
  return std::max<size_t>(found.examples_needed, is_narrowed && !found.is_distinctive ? 3 : 0);
}

bool is_rename(const Generalisation& found) {
  return found.is_distinctive && found.rule.kind == LearnedRule::Kind::word;
}

bool only_swaps_names(const Reading& reading) {
  return std::ranges::equal(
             tokens_of(reading.from), tokens_of(reading.to),
             [](auto old, auto now) { return old == now || (is_name(old) && is_name(now)); }) &&
         reading.form == Form::code;
}

std::string key_of(const Reading& reading) {
  std::string texts = reading.from + '\0' + reading.to;
  if (reading.form == Form::code) std::erase_if(texts, is_space);
  return static_cast<char>(reading.form) + reading.key + '\0' + texts;
}

/// The ways to take a part of the examples: for each trait, those that have its commonest value.
std::set<Examples> parts_of(const Examples& examples, const Generalisation& found) {
  std::map<size_t, std::map<std::string, Examples>> traits;
  for (const Reading* example : examples) {
    const auto beyond = [&](bool is_after) {
      std::string text;
      for (size_t at = is_after ? found.after : found.before;
           trim(text).empty() && !text.ends_with('\n'); ++at)
        text += neighbour(*example, is_after, at);
      return text;
    };
    std::vector<std::string> values = {
        std::to_string(example->page->scopes_at(example->window.from.begin)),
        std::string(extension(example->page->path))};
    if (example->form == Form::text)
      values.insert(values.end(),
                    {beyond(false), beyond(true), start_of_next_word(*example, found.after)});
    for (const Hole& hole : example->holes)
      values.insert(values.end(),
                    {hole.text, std::to_string(hole.kinds),
                     hole.text.substr(0, skip_while(hole.text, 0, is_name_byte) + 1)});
    for (size_t trait = 0; trait < values.size(); ++trait)
      traits[trait][values[trait]].push_back(example);
  }
  std::set<Examples> parts;
  for (const auto& trait : traits) {
    const auto most = std::ranges::max_element(
        trait.second, {}, [](const auto& entry) { return entry.second.size(); });
    if (most->second.size() >= 2 && most->second.size() < examples.size())
      parts.insert(most->second);
  }
  return parts;
}

/// Edits that can be read alike are the examples of a rule. Starting with the commonest edit, each
/// of its readings is generalised, tried on all the old text, and narrowed until it holds. The one
/// that explains most is applied, and the search goes on with what is left.
class RuleSearch {
 public:
  explicit RuleSearch(std::vector<Excerpt> excerpts)
      : excerpts_(std::move(excerpts)), size_(size_of(excerpts_)) {
    for (const Excerpt& excerpt : excerpts_) {
      lowercase_.push_back(ascii_lowercase(excerpt.text()));
    }
  }

  std::vector<LearnedRule> run() {
    for (size_t round = 0, known = SIZE_MAX;
         round < most_rounds && !is_spent() && known != rules_.size(); ++round) {
      known = rules_.size();
      search_round();
    }
    weigh_rules(rules_, supports_, excerpts_, size_);
    const bool has_rule = std::ranges::count(rules_, "", &LearnedRule::doubt) > 0;
    rules_.insert(rules_.end(), guesses_.begin(), guesses_.end());
    // Any diff has a few edits that are alike.
    std::erase_if(rules_, [&](const LearnedRule& rule) {
      return !rule.doubt.empty() &&
             (rule.edits * (has_rule ? 50 : 5) < size_.edits ||
              ((has_rule || size_.edits > 2) && rule.edits == 1 && !rule.is_looser));
    });
    return std::move(rules_);
  }

 private:
  void search_round() {
    std::deque<Page> pages;
    std::vector<Site> sites;
    for (size_t index = 0; index < excerpts_.size(); ++index) {
      if (excerpts_[index].text() == excerpts_[index].goal()) continue;
      std::ranges::move(sites_of(pages.emplace_back(excerpts_[index], index)),
                        std::back_inserter(sites));
    }
    revised_.clear();
    alike_.clear();
    for (const Site& site : sites) {
      for (const Reading& reading : site.readings) {
        Examples& alike = alike_[key_of(reading)];
        // Two changes in one node are one example.
        if (alike.empty() || alike.back()->page != reading.page ||
            alike.back()->window.from != reading.window.from)
          alike.push_back(&reading);
      }
    }
    for (const auto& [key, alike] : alike_) counts_[key] = std::max(counts_[key], alike.size());
    std::multimap<std::pair<size_t, ptrdiff_t>, const Site*> queue;
    for (const Site& site : sites) {
      ptrdiff_t most = 0;
      for (const Reading& reading : site.readings)
        most = std::max(most, std::ssize(alike_[key_of(reading)]));
      queue.emplace(std::pair(site.readings[0].page->commit, -most), &site);
    }
    for (const auto& [rank, site] : queue) {
      while (!revised_.contains({site->readings[0].page->index, site->stretch}) && explain(*site)) {
      }
    }
  }

  bool explain(const Site& site) {
    std::optional<Candidate> best;
    std::optional<Candidate> nearest;
    for (const Reading& reading : site.readings) {
      const std::string key = key_of(reading);
      Examples examples = alike_[key];
      std::erase_if(examples, [&](const Reading* one) {
        return revised_.contains({one->page->index, one->page->stretch_at(one->window.from.begin)});
      });
      if (examples.empty() ||
          (examples.size() == 1 && size_.edits > (reading.is_literal() ? few_edits : 3)))
        continue;
      // A rename reaches further than the whole statements that happen to hold it.
      if (best && is_rename(best->found) && best->trial.wrong == 0 && only_swaps_names(reading))
        continue;
      if (is_spent() || failed_.contains({key, examples.size()})) continue;
      std::optional<Candidate> candidate = best_rule_for(examples, most_splits);
      const bool is_carried =
          candidate && candidate->trial.holds() && has_enough_examples(*candidate);
      if (!is_carried) failed_.emplace(key, examples.size());
      std::optional<Candidate>& rival = is_carried ? best : nearest;
      // Of two that explain as much the first is the simpler, unless it has no name to go by.
      const auto merit = [](const Candidate& one) {
        return std::pair(one.trial.points, has_a_name(one));
      };
      if (!candidate || (rival && merit(*candidate) <= merit(*rival))) continue;
      if (!is_carried || is_accepted(candidate->found.rule)) {
        rival = std::move(candidate);
      } else {
        failed_.emplace(key, examples.size());
        work_ += cost_of_a_refusal;
      }
    }
    if (best) adopt(*best, site);
    if (nearest && !best) note_guess(*nearest);
    return best.has_value();
  }

  /// The first of ever narrower rules that changes nothing that the diff leaves, or else the best.
  std::optional<Candidate> best_rule_for(const Examples& examples, size_t splits) {
    std::optional<Candidate> best;
    const auto is_settled_by = [&](std::optional<Candidate> other) {
      if (!other || other->trial.right == 0) return false;
      if (!best || merit_of(other->trial) > merit_of(best->trial)) best = std::move(other);
      return best->trial.wrong == 0 && best->examples.size() == examples.size();
    };
    std::set<std::string> tried;
    std::optional<Generalisation> tightest;
    for (const Fit fit : {Fit::usual, Fit::tight}) {
      std::optional<Generalisation> found = generalise(examples, fit);
      if (!found) continue;
      add_chained_names(found->rule, *examples[0], examples.size());
      tightest = found;
      std::vector<Generalisation> choices = limits_for(*found, examples);
      // Where the examples had to be parted, other types of file may go another way too.
      if (splits < most_splits && !found->is_distinctive) choices = {choices.back()};
      for (Generalisation& limited : choices) {
        if (!tried.insert(LearnedTransform{{limited.rule}}.text()).second) continue;
        limited.examples_needed = examples_needed(limited, best.has_value());
        Trial trial = try_on_holders(limited.rule, examples);
        if (is_settled_by(Candidate{std::move(limited), examples, std::move(trial)})) return best;
      }
    }
    if (splits == 0) return best;
    for (const Examples& part : parts_of(examples, tightest.value_or(Generalisation{}))) {
      std::optional<Candidate> candidate = best_rule_for(part, splits - 1);
      if (!candidate || !candidate->trial.holds() || !has_enough_examples(*candidate)) continue;
      // Some two examples are always alike.
      if (candidate->examples.size() > 2 || candidate->found.is_distinctive)
        is_settled_by(std::move(candidate));
    }
    return best;
  }

  /// Where the new name is itself renamed, as in a swap, both must change at once.
  void add_chained_names(LearnedRule& rule, const Reading& first, size_t count) const {
    const auto renames = [&](const Reading& one) {
      return one.form == Form::text && one.page->commit == first.page->commit &&
             is_name(one.from) && is_name(one.to) && one.window.from.size() == 1 &&
             one.window.to.size() == 1;
    };
    std::vector<std::pair<std::string, std::string>> pairs = {{first.from, first.to}};
    const auto has_old = [&](const std::string& name) {
      return std::ranges::count(pairs, name, [](const auto& pair) { return pair.first; }) > 0;
    };
    while (renames(first) && !has_old(pairs.back().second)) {
      const auto next = alike_.lower_bound(key_of({.from = pairs.back().second}));
      if (next == alike_.end() || next->second[0]->from != pairs.back().second ||
          !renames(*next->second[0]))
        break;
      if (next->second.size() * 4 < count) break;
      pairs.emplace_back(next->second[0]->from, next->second[0]->to);
    }
    if (pairs.size() > 1)
      rule = {.kind = LearnedRule::Kind::word, .pairs = pairs, .is_bare = rule.is_bare};
  }

  /// The rule with the scopes and files that it may have, the widest first. Only what names one
  /// thing reaches beyond those of its examples.
  std::vector<Generalisation> limits_for(Generalisation found, const Examples& examples) const {
    const Form form = examples[0]->form;
    if (form == Form::spelling || form == Form::block) return {found};
    if (examples[0]->is_for_lines() || found.rule.kind == LearnedRule::Kind::pattern) {
      keep_to_files(found.rule, examples);
      return {found};
    }
    Generalisation seen = found;
    keep_to_scopes(seen, examples);
    const auto has = [&](std::string_view scope) {
      return seen.rule.in.empty() || std::ranges::count(seen.rule.in, scope) > 0;
    };
    const bool is_in_code = has("code") || has("string");

    // With several files and no example in a program, only a renamed name must reach the code.
    const bool is_for_pages = size_.files >= 4 && found.rule.kind != LearnedRule::Kind::url &&
                              !std::ranges::all_of(found.rule.pairs[0].first, is_name_byte) &&
                              form == Form::text &&
                              std::ranges::none_of(examples, [](const Reading* one) {
                                return one->page->document.has(syntax::feature::quoted_text);
                              });
    if (is_for_pages) {
      keep_to_files(found.rule, examples);
      // Plain words and paths mean the same in the comments of a program.
      if (found.has_markup) seen.rule.files = found.rule.files;
    }
    std::vector<Generalisation> choices;
    if (found.is_distinctive &&
        (is_in_code || has("sample") || found.rule.kind == LearnedRule::Kind::url)) {
      choices.push_back(found);
      for (const char* scope : {"string", "docs"}) {
        if (!has(scope)) choices.emplace_back(found).rule.not_in = {scope};
      }
    }
    if (found.is_distinctive || !is_in_code) choices.push_back(seen);
    keep_to_files(seen.rule, examples);
    choices.push_back(std::move(seen));
    return choices;
  }

  Trial try_on_holders(LearnedRule& rule, const Examples& examples) {
    rule.commit = examples[0]->page->commit;
    if (is_spent()) return {};
    const bool is_pattern = rule.kind == LearnedRule::Kind::pattern;
    std::vector<size_t> holders;
    for (size_t index = 0; index < excerpts_.size(); ++index) {
      if (excerpts_[index].commit >= rule.commit &&
          lowercase_[index].find(rule.needle) != std::string::npos)
        holders.push_back(index);
    }
    const auto try_on = [&](const std::vector<size_t>& chosen) {
      Trial trial = try_rule(rule, excerpts_, chosen);
      size_t work = trial.outcomes.size() * cost_of_a_match;
      for (const size_t index : chosen) work += lowercase_[index].size();
      work_ += cost_of_a_run + work * (is_pattern ? cost_of_parsing : 1);
      return trial;
    };
    // Most rules that fail do so in any one file.
    if (is_pattern && holders.size() > 3) {
      Trial first = try_on({examples[0]->page->index});
      if (first.right == 0 || first.wrong > examples.size()) return first;
    }
    return try_on(holders);
  }

  bool is_spent() const { return work_ > work_for_a_file * std::max<size_t>(size_.files, 10); }

  bool has_enough_examples(const Candidate& candidate) {
    const LearnedRule& rule = candidate.found.rule;
    const size_t count = std::max(candidate.examples.size(), candidate.trial.right);
    if (count > 1) return count >= candidate.found.examples_needed;
    if (rule.kind == LearnedRule::Kind::spelling) return !is_real_word(rule.pairs[0].first);
    if (rule.kind == LearnedRule::Kind::url) return true;
    // A name that was there already is another thing, and not a new name for this one.
    const std::string new_text = ascii_lowercase(rule.pairs[0].second);
    return candidate.found.examples_needed == 1 &&
           std::ranges::none_of(lowercase_, [&](const std::string& text) {
             return text.find(new_text) != text.npos;
           });
  }

  bool is_real_word(const std::string& word) {
    try {
      if (!real_words_) real_words_.emplace(std::vector<std::string>());
      return real_words_->has(word);
    } catch (const Error&) {
      return false;  // Without a list, only the diff's other lines can object.
    }
  }

  LearnedRule finished(const Candidate& candidate) const {
    constexpr size_t most_places = 4;
    LearnedRule rule = candidate.found.rule;
    rule.edits = candidate.trial.right;
    rule.doubt = candidate.found.doubt;
    rule.is_distinctive = candidate.found.is_distinctive;
    rule.edits_code = std::ranges::any_of(candidate.examples, [](const Reading* one) {
      return one->form == Form::code || is_program_code(*one->page, one->window);
    });
    size_t seen = 0;
    for (const Outcome& outcome : candidate.trial.outcomes) {
      if (outcome.verdict != Verdict::right) continue;
      rule.sources.insert(excerpts_[outcome.excerpt].path);
      if (seen++ * most_places < rule.examples.size() * rule.edits) continue;
      rule.examples.push_back({path_for_trial(excerpts_[outcome.excerpt]),
                               outcome.revision.before.text, outcome.revision.after});
    }
    return rule;
  }

  void note_guess(const Candidate& candidate) {
    // It would find something on most lines of the tree, and tell nobody anything.
    if (!has_a_name(candidate) && candidate.trial.wrong > candidate.trial.right) return;
    LearnedRule guess = finished(candidate);
    if (guess.doubt.empty())
      guess.doubt = "it needs more examples, so make the edit in another place";
    const auto wrong =
        std::ranges::find(candidate.trial.outcomes, Verdict::wrong, &Outcome::verdict);
    if (!candidate.trial.holds()) {
      guess.doubt = fmt::format("the diff leaves {} that it would change, such as {}",
                                counted(candidate.trial.wrong, "place"),
                                in_quotes(trim(wrong->revision.before.text)));
    }
    // A rule that writes what this guess finds would make two things one.
    for (size_t index = 0; index < rules_.size() && !candidate.trial.holds(); ++index) {
      size_t written = 0;
      size_t there_before = 0;
      for (const Outcome& one : candidate.trial.outcomes) {
        const StretchId place{one.excerpt, one.revision.stretches.begin};
        const bool is_its_work = supports_[index].reached.contains(place);
        written += one.verdict == Verdict::wrong && is_its_work ? 1 : 0;
        there_before += one.verdict == Verdict::right && !is_its_work ? 1 : 0;
      }
      if (written * 2 > rules_[index].edits && there_before > 1 &&
          ascii_lowercase(rules_[index].pairs[0].second).find(guess.needle) != std::string::npos)
        rules_[index].doubt =
            "the diff also changes what this writes, and the two would be confused";
    }
    const bool is_known = std::ranges::count(guesses_, guess.title(), &LearnedRule::title) > 0;
    if (!is_known) guesses_.push_back(std::move(guess));
  }

  /// Offers the rule without the words that its examples share, which may be chance.
  void note_looser(const Candidate& candidate) {
    std::optional<Generalisation> looser = generalise(candidate.examples, Fit::loose);
    const LearnedRule& rule = candidate.found.rule;
    if (!looser || (looser->rule.pairs == rule.pairs && looser->rule.where == rule.where &&
                    looser->rule.as == rule.as && looser->rule.inside == rule.inside))
      return;
    looser = limits_for(*looser, candidate.examples)[0];
    Trial trial = try_on_holders(looser->rule, candidate.examples);
    if (!trial.holds()) return;
    guesses_.push_back(finished({*looser, candidate.examples, std::move(trial)}));
    guesses_.back().doubt = "it is wider than the examples";
    guesses_.back().is_looser = true;
  }

  /// The key that the most edits share with this one.
  std::string kind_of(const Site& site) const {
    return key_of(*std::ranges::max_element(site.readings, {}, [&](const Reading& one) {
      return one.form == Form::name_part ? 0 : counts_.at(key_of(one));
    }));
  }

  void adopt(Candidate& candidate, const Site& site) {
    note_looser(candidate);
    rules_.push_back(finished(candidate));
    const std::string kind = kind_of(site);
    Support& support = supports_.emplace_back(
        Support{candidate.examples[0]->is_for_lines() || candidate.found.rule.deletes, kind,
                counts_.at(kind)});
    std::set<size_t> changed;
    for (Outcome& outcome : candidate.trial.outcomes) {
      Revision& revision = outcome.revision;
      support.reached.emplace(outcome.excerpt, revision.stretches.begin);
      const size_t count =
          candidate.examples[0]->form == Form::block ? revision.stretches.size() : 1;
      for (size_t at = 0; at < count && outcome.verdict == Verdict::right; ++at)
        support.places.emplace_back(outcome.excerpt, revision.stretches.begin + at);
      // No later rule may be learned from taking a wrong edit back.
      if (outcome.verdict == Verdict::wrong) revision.before.goal = revision.after;
      for (size_t at = revision.stretches.begin; at < revision.stretches.end; ++at)
        revised_.emplace(outcome.excerpt, at);
      revise(excerpts_[outcome.excerpt], {revision});
      changed.insert(outcome.excerpt);
    }
    for (const size_t index : changed) lowercase_[index] = ascii_lowercase(excerpts_[index].text());
  }

  std::vector<Excerpt> excerpts_;
  std::vector<std::string> lowercase_;
  DiffSize size_;
  std::vector<LearnedRule> rules_;
  std::vector<Support> supports_;
  std::vector<LearnedRule> guesses_;
  std::map<std::string, Examples> alike_;
  std::map<std::string, size_t> counts_;  ///< The most examples that each key has had.
  std::set<StretchId> revised_;  ///< In this round, whose pages still show them as they were.
  std::set<std::pair<std::string, size_t>> failed_;  ///< Keys, with how many examples they had.
  std::optional<vocabulary::WordList> real_words_;
  size_t work_ = 0;
};

}  // namespace

std::vector<LearnedRule> search_rules(std::vector<Excerpt> excerpts) {
  return RuleSearch(std::move(excerpts)).run();
}

}  // namespace rewright::discover::learning
