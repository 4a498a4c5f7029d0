#include "plan/tree_work.h"

#include "plan/repository_state.h"
#include "rewright/text/escape.h"

namespace rewright::plan {
namespace {

/// A finding about a path stands at the start of its file.
void note_path_finding(Item& item, Finding finding, finder::Code code, const Options& options) {
  Draft& draft = item.ensure_draft();
  Draft::Count& count = draft.count_for(finding.rule);
  ++(finding.new_text ? count.edits : count.unfixed);
  finding.is_on_disk = false;
  finding.code = code;
  if (options.list_fixable || !finding.new_text) draft.findings.push_back(std::move(finding));
}

}  // namespace

void plan_path_changes(PlannedTree& tree, const finder::TreeWork& work, size_t rule_index,
                       const Options& options) {
  for (const finder::PathFinding& finding : work.findings) {
    const std::optional<size_t> index = tree.find(finding.path);
    if (!index) continue;
    Item& item = tree.items()[*index];
    ++item.ensure_draft().count_for(rule_index).matches;
    note_path_finding(item, {{}, {}, rule_index, finding.message, finding.path}, finding.code,
                      options);
  }
  for (const finder::Symlink& link : work.retargeted) {
    Item& item = tree.items()[tree.find(link.path).value()];
    const std::string old_target =
        item.retarget ? *item.retarget : tree.disk().link_target(item.entry.path);
    item.retarget = std::make_unique<std::string>(link.target);
    const std::string message = "point the symlink at " + in_quotes(link.target);
    note_path_finding(item, {{}, {}, rule_index, message, old_target, link.target},
                      finder::Code::move, options);
  }
  require_movable(tree.disk(), work.moves);
  for (const std::vector<size_t>& moved : tree.move(work.moves)) {
    for (const size_t index : moved) {
      Item& item = tree.items()[index];
      if (index == moved.front()) ++item.ensure_draft().count_for(rule_index).matches;
      const std::string message = "move to " + printable(item.path());
      note_path_finding(item, {{}, {}, rule_index, message, item.entry.path, item.path()},
                        finder::Code::move, options);
    }
  }
}

}  // namespace rewright::plan
