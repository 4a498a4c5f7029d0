#include "plan/batch.h"

#include <algorithm>
#include <set>

#include "plan/pass.h"
#include "plan/rule_view.h"
#include "plan/tree_work.h"
#include "rewright/tree/parallel.h"

namespace rewright::plan {
namespace {

std::optional<finder::WordSwaps> swaps_of(const rules::Rule& rule) {
  // Another rule's edits may bear on these, whatever its words.
  if (rule.tree_rule() == nullptr || rule.imports || rule.reach->if_contains ||
      !rule.reach->if_contained.empty())
    return std::nullopt;
  return rule.tree_rule()->word_swaps();
}

bool holds_one_of(const std::set<std::string>& set, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return set.contains(word); });
}

}  // namespace

size_t batch_size(const spec::Program& program, size_t first) {
  std::set<std::string> swapped;
  std::set<std::string> read;
  size_t end = first;
  for (; end < program.rules.size(); ++end) {
    const std::optional<finder::WordSwaps> swaps = swaps_of(program.rules[end]);
    if (!swaps || holds_one_of(swapped, swaps->read) || holds_one_of(read, swaps->swapped)) break;
    swapped.insert(swaps->swapped.begin(), swaps->swapped.end());
    read.insert(swaps->read.begin(), swaps->read.end());
  }
  return std::max<size_t>(end - first, 1);
}

void run_batch(PlannedTree& tree, const spec::Program& program, size_t first, size_t size,
               const Options& options, WordIndex* words) {
  const auto rules = std::span(program.rules).subspan(first, size);
  finder::Batch batch;
  for (const rules::Rule& rule : rules) {
    const finder::WordSwaps swaps = swaps_of(rule).value_or(finder::WordSwaps());
    batch.swapped.insert(batch.swapped.end(), swaps.swapped.begin(), swaps.swapped.end());
  }
  // A rule has too few files to keep all threads busy, so each thread takes its own rules.
  Options for_each_rule = options;
  for_each_rule.threads = std::max<unsigned>(1, options.threads / size);
  const RuleView model(tree, program, first, for_each_rule, RuleView::Use::rule, words);
  std::vector<RuleView> views;
  views.reserve(size);
  for (size_t index = 0; index < size; ++index)
    views.push_back(model.in_batch(batch, first + index));

  std::vector<finder::TreeWork> works(size);
  tree::parallel_for(size, options.threads, [&](size_t index, unsigned /*worker*/) {
    works[index] = prepare(rules[index], *rules[index].tree_rule(), views[index]);
  });
  std::vector<Step> steps;
  for (size_t index = 0; index < size; ++index) {
    for (const auto& finder : works[index].finders)
      steps.push_back({first + index, &rules[index], finder, true});
  }
  run_pass(tree, program, steps, options, words);
  for (size_t index = 0; index < size; ++index)
    plan_path_changes(tree, works[index], first + index, options);
}

}  // namespace rewright::plan
