#include "plan/batch.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "plan/pass.h"
#include "plan/rule_view.h"
#include "plan/tree_work.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/span_list.h"
#include "rewright/tree/parallel.h"

namespace rewright::plan {
namespace {

std::optional<finder::WordSwaps> swaps_of(const rules::Rule& rule) {
  // Another rule's edits may bear on these, whatever its words, and only a pass finds a name in a
  // file that is not Unicode.
  if (rule.tree_rule() == nullptr || rule.imports || rule.reach->if_contains ||
      !rule.reach->if_contained.empty() || rule.seeks_non_ascii)
    return std::nullopt;
  return rule.tree_rule()->word_swaps();
}

bool holds_one_of(const std::set<std::string>& set, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return set.contains(word); });
}

/// How many rules from `first` on read none of each other's words.
size_t count_unrelated(const spec::Program& program, size_t first) {
  // Those after a clash have searched in vain.
  constexpr size_t most = 48;
  std::set<std::string> swapped;
  std::set<std::string> read;
  size_t count = 0;
  for (; count < most && first + count < program.rules.size(); ++count) {
    const std::optional<finder::WordSwaps> swaps = swaps_of(program.rules[first + count]);
    if (!swaps || holds_one_of(swapped, swaps->read) || holds_one_of(read, swaps->swapped)) break;
    swapped.insert(swaps->swapped.begin(), swaps->swapped.end());
    read.insert(swaps->read.begin(), swaps->read.end());
  }
  return count;
}

/// Stands in for a finder that has searched already, and has been freed with all that it parsed.
class Searched final : public finder::Finder {
 public:
  Searched(const rules::Rule& rule, const Finder& finder, const RuleView& view)
      : counts_matches_(finder.counts_matches()),
        reports_in_excluded_files_(finder.reports_in_excluded_files()) {
    const auto is_wanted = [&](std::string_view path) {
      return reports_in_excluded_files_ || view.may_edit(path);
    };
    std::mutex mutex;
    view.search(finder.needles(), is_wanted, [&](const syntax::Document& document) {
      rules::RuleResult result = rules::search_file(rule, finder, document);
      const std::lock_guard lock(mutex);
      results.emplace(document.path(), std::move(result));
    });
  }

  match::Needles needles() const override { return {}; }
  void find(const syntax::Document& /*document*/, finder::Matches& /*matches*/) const override {}
  bool always_reads(std::string_view path) const override { return results.contains(path); }
  bool counts_matches() const override { return counts_matches_; }
  bool reports_in_excluded_files() const override { return reports_in_excluded_files_; }

  ResultsByPath results;

 private:
  bool counts_matches_;
  bool reports_in_excluded_files_;
};

struct Member {
  std::shared_ptr<const Searched> searched;  ///< Null when the rule must run alone.
  finder::TreeWork work;
  bool is_last = true;  ///< It has failed, or may change what later rules find.
};

/// A word that the tree lacks leads only where the old one did. Another may join two things.
bool tree_holds_any(const std::vector<std::string>& words, const RuleView& view) {
  const auto is_in = [&](std::string_view text) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return !find_word(text, word).empty(); });
  };
  match::Needles needles;
  for (const std::string& word : words) needles.add(word);
  std::atomic<bool> is_held = std::ranges::any_of(view.files(), is_in);
  view.search(
      needles, [&](std::string_view /*path*/) { return !is_held; },
      [&](const syntax::Document& file) {
        if (file.format() == syntax::Format::notebook || is_in(file.text())) is_held = true;
      });
  return is_held;
}

bool leaves_a_sure_use(const ResultsByPath::value_type& file) {
  return std::ranges::any_of(file.second.matches, [](const finder::Match& match) {
    return !has_fix(match) && match.code != finder::Code::uncertain &&
           match.code != finder::Code::unparsed;
  });
}

Member search_ahead(const rules::Rule& rule, const RuleView& view) {
  try {
    finder::TreeWork work = rule.tree_rule()->prepare(view);
    const auto finders = std::exchange(work.finders, {});
    if (finders.size() != 1) return {};
    const auto searched = std::make_shared<Searched>(rule, *finders.front(), view);
    const bool is_last = !work.findings.empty() ||
                         std::ranges::any_of(searched->results, leaves_a_sure_use) ||
                         tree_holds_any(swaps_of(rule).value().written, view);
    return {searched, std::move(work), is_last};
  } catch (const Error&) {
    // Alone it says why, if that is still so after the rules before it.
  } catch (const TooDense&) {
    // Alone it says which file.
  }
  return {};
}

/// How many members come before one that has no result, or has found what an earlier one edits.
size_t count_sound(const std::vector<Member>& members, const PlannedTree& tree) {
  std::map<std::string_view, std::vector<Span>> edited;
  for (size_t count = 0; count < members.size(); ++count) {
    if (!members[count].searched) return count;
    for (const auto& [path, result] : members[count].searched->results) {
      std::vector<Span>& spans = edited[path];
      const auto clashes = [&](const finder::Match& match) {
        return any_touches(spans, match.span);
      };
      // A page that has taken a section is mended after each rule, which edits further places.
      const Item& item = tree.items()[tree.find(path).value()];
      if (!spans.empty() && item.draft && !item.draft->donors.empty()) return count;
      if (std::ranges::any_of(result.matches, clashes)) return count;
      for (const finder::Match& match : result.matches) {
        if (has_fix(match)) spans.push_back(match.span);
      }
      std::ranges::sort(spans, {}, [](Span span) { return std::pair(span.begin, span.end); });
    }
    if (members[count].is_last) return count + 1;
  }
  return members.size();
}

}  // namespace

size_t run_batch(PlannedTree& tree, const spec::Program& program, size_t first,
                 const Options& options, WordIndex* words) {
  const size_t count = options.batches ? count_unrelated(program, first) : 0;
  if (count < 2) return 0;
  if (words != nullptr) words->update(tree, options);

  // A rule has too few files to keep all threads busy, so two run at once. More would take too much
  // memory, as each holds what it has parsed.
  const unsigned at_once = std::min(options.threads, 2U);
  Options for_each_rule = options;
  for_each_rule.threads = options.threads / at_once;
  const RuleView model(tree, program, first, for_each_rule, RuleView::Use::rule, words);
  std::vector<Member> members(count);
  std::atomic<size_t> last = count;
  tree::parallel_for(count, at_once, [&](size_t index, unsigned /*worker*/) {
    if (index > last) return;
    members[index] = search_ahead(program.rules[first + index], model.for_rule(first + index));
    if (members[index].is_last) last = index;
  });
  members.resize(count_sound(members, tree));

  std::vector<Step> steps;
  for (const Member& member : members) {
    const size_t index = first + steps.size();
    steps.push_back({index, &program.rules[index], member.searched, &member.searched->results});
  }
  run_pass(tree, program, steps, options, words);
  // No path changes, but this also takes their findings about whole files.
  for (size_t index = 0; index < members.size(); ++index)
    plan_path_changes(tree, members[index].work, first + index, options);
  return members.size();
}

}  // namespace rewright::plan
