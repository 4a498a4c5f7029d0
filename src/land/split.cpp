#include "land/split.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace rewright::land {
namespace {

/// Sets of numbers that can be united.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  size_t find(size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(size_t one, size_t other) { parents_[find(one)] = find(other); }

 private:
  std::vector<size_t> parents_;
};

/// The rules that have changed a file, by its findings.
std::set<size_t> editors_of(const plan::Plan& plan, const std::string& path) {
  std::set<size_t> rules;
  const auto file = std::ranges::lower_bound(plan.findings, path, {}, &plan::FileFindings::path);
  if (file == plan.findings.end() || file->path != path) return rules;
  for (const plan::Finding& finding : file->findings) {
    if (finding.new_text) rules.insert(finding.rule);
  }
  return rules;
}

/// The number after the last change stands for the tree rules. They do not say which of their edits
/// needs which, so all of them stay together.
DisjointSets dependent_changes(const spec::Program& program, const plan::Plan& plan) {
  DisjointSets sets(plan.changes.size() + 1);
  const auto needs_tree = [&](size_t rule) { return program.rules[rule].tree_rule() != nullptr; };
  for (size_t index = 0; index < plan.changes.size(); ++index) {
    const plan::Change& change = plan.changes[index];
    const std::set<size_t> editors = editors_of(plan, change.path);
    if (editors.empty() || std::ranges::any_of(editors, needs_tree)) {
      sets.unite(index, plan.changes.size());
    }
    const auto unite_with = [&](const std::string& path) {
      const auto other = std::ranges::lower_bound(plan.changes, path, {}, &plan::Change::path);
      if (other == plan.changes.end() || other->path != path) return;
      sets.unite(index, static_cast<size_t>(other - plan.changes.begin()));
    };
    std::ranges::for_each(change.followed_pages, unite_with);
    // One change may take the path that another leaves.
    unite_with(change.new_path);
  }
  return sets;
}

}  // namespace

std::vector<std::pair<Labels, tree::PathSet>> split_changes(
    const spec::Program& program, const plan::Plan& plan,
    const std::function<Labels(const std::string& path)>& labels_of) {
  DisjointSets sets = dependent_changes(program, plan);
  std::map<size_t, std::pair<Labels, tree::PathSet>> units;
  for (size_t index = 0; index < plan.changes.size(); ++index) {
    auto& [labels, paths] = units[sets.find(index)];
    for (const std::string& path : {plan.changes[index].path, plan.changes[index].new_path}) {
      if (paths.insert(path).second) labels.merge(labels_of(path));
    }
  }
  std::map<Labels, tree::PathSet> by_labels;
  for (auto& [leader, unit] : units) by_labels[unit.first].merge(unit.second);
  std::vector<std::pair<Labels, tree::PathSet>> parts(by_labels.begin(), by_labels.end());
  if (const auto last = units.find(sets.find(plan.changes.size())); last != units.end()) {
    std::stable_partition(parts.begin(), parts.end(),
                          [&](const auto& part) { return part.first != last->second.first; });
  }
  return parts;
}

}  // namespace rewright::land
