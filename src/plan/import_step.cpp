#include "plan/import_step.h"

#include <algorithm>
#include <optional>

#include "plan/rule_view.h"

namespace rewright::plan {

std::unique_ptr<lang::Neighbours> neighbours_for(const std::vector<Step>& steps,
                                                 const PlannedTree& tree,
                                                 const spec::Program& program,
                                                 const Options& options) {
  const auto minds_imports = [](const Step& step) { return step.rule->imports != nullptr; };
  if (std::ranges::none_of(steps, minds_imports)) return nullptr;
  const size_t rule_index = steps.front().rule_index;
  const auto needs_tree = [](const rules::Rule& rule) { return rule.tree_rule() != nullptr; };
  if (std::ranges::any_of(program.rules, needs_tree)) {
    const auto view = std::make_shared<RuleView>(tree, program, rule_index, options);
    return std::make_unique<lang::Neighbours>(
        [view]() -> const finder::TreeView& { return *view; });
  }
  // Else this is the only pass, and the whole root may never be needed. It is listed in a copy,
  // since other threads are at work on the planned tree.
  struct Copy {
    explicit Copy(const PlannedTree& planned) : tree(planned, PlannedTree::AsOnDisk()) {}

    PlannedTree tree;
    std::optional<RuleView> view;
  };
  const auto copy = std::make_shared<std::optional<Copy>>();
  return std::make_unique<lang::Neighbours>(
      [&tree, &program, &options, rule_index, copy]() -> const finder::TreeView& {
        Copy& own = copy->emplace(tree);
        own.tree.list_whole_root(options.threads);
        return own.view.emplace(own.tree, program, rule_index, options);
      });
}

std::vector<finder::Match> import_mends(const lang::ImportChanges& changes) {
  std::vector<finder::Match> mends;
  mends.reserve(changes.edits.size());
  for (const Edit& edit : changes.edits) {
    mends.push_back({edit.span, finder::Match::Kind::replaced, edit.text,
                     edit.text.empty() ? "remove this import, which is no longer used"
                                       : "bring the imports in line with the rule's edits",
                     finder::Code::broken_import});
  }
  return mends;
}

}  // namespace rewright::plan
