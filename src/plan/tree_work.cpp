#include "plan/tree_work.h"

#include "plan/arrivals.h"
#include "plan/repository_state.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/error.h"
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

/// A rule's finders wrote to the files on their old paths, and these have not moved yet.
void require_arrived(const PlannedTree& tree, const finder::Transfer& transfer) {
  const Item& item = tree.items()[tree.find(transfer.path).value()];
  const auto is_unicode = [&](const std::string& path) {
    const std::unique_ptr<tree::Reader> reader = tree.disk().reader();
    return DecodedText(
               reader->read(tree.items()[tree.find(path).value()].entry.path, SIZE_MAX).bytes)
               .encoding() != Encoding::legacy;
  };
  if (!is_ascii(transfer.text) && !is_unicode(transfer.source) && is_unicode(transfer.path)) {
    fail("{} cannot take the text of {}, which is not Unicode\n  help: convert that to UTF-8 first",
         transfer.path, transfer.source);
  }
  const auto holds_it = [&](const Edit& edit) {
    return edit.text.find(transfer.text) != std::string::npos;
  };
  if (item.draft && std::ranges::any_of(item.draft->text_edits, holds_it)) return;
  std::string reason = item.draft ? item.draft->skip_reason : "";
  if (item.draft && !item.draft->unfixed.empty())
    reason = item.draft->findings[item.draft->unfixed.back().finding].message;
  fail("{} cannot take the text that moves there: {}", transfer.path,
       reason.empty() ? "the rule does not reach it" : reason);
}

void create_file(PlannedTree& tree, const finder::NewFile& file, size_t rule_index,
                 const Options& options) {
  const std::string model_path = tree.items()[tree.find(file.model).value()].entry.path;
  const std::string model_bytes(tree.disk().reader()->read(model_path, SIZE_MAX).bytes);
  const DecodedText model(model_bytes);
  EditSet everything;
  everything.add({0, model.text().size()}, file.text);
  Item& item = tree.create(file.path, model.encode(everything).apply(model_bytes));
  note_path_finding(item, {{}, {}, rule_index, "create this file", "", file.path},
                    finder::Code::move, options);
  if (is_ignored_unlike(tree.disk(), file.path, model_path)) {
    note_path_finding(item, {{}, {}, rule_index, "git will ignore this new file", file.path},
                      finder::Code::git_state, options);
  }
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
  for (const finder::Transfer& transfer : work.transfers) {
    require_arrived(tree, transfer);
    note_arrival(tree, transfer.path, transfer.source);
  }
  for (const finder::NewFile& file : work.created) {
    create_file(tree, file, rule_index, options);
    note_arrival(tree, file.path, file.model);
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
