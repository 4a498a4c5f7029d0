#include "rewright/land/verify.h"

#include "land/replay.h"
#include "rewright/git/run.h"

namespace rewright::land {

std::vector<Record> records_of(const git::Commit& commit) {
  if (commit.parents.size() > 1) return {};
  return records_in(commit.message, "the record of " + git::short_id(commit.id));
}

std::string unexplained_changes(Session& session, const git::Commit& commit,
                                const std::vector<Record>& records) {
  git::Objects& objects = session.objects;
  git::Id tree;
  for (const Record& record : records) {
    Replay replay(session, record, commit);
    if (tree.empty()) tree = objects.commit(commit.parents[0]).tree;
    StoredPlan planned =
        replay.plan_on(tree, record.part ? std::optional(record.part->files) : std::nullopt);
    std::erase_if(planned.plan.changes, [&](const plan::Change& change) {
      return record.part && !record.part->files.contains(change.path);
    });
    const git::Nodes nodes = replay.changed_nodes(planned, commit.tree);
    // This spares a commit that is as it says from writing any object.
    if (&record == &records.back() && nodes == objects.differences(tree, commit.tree)) return {};
    tree = objects.write_tree(tree, nodes);
  }
  return git::output_of(session.work_tree(),
                        {"diff-tree", "-p", "-M", "--ignore-submodules=none", tree, commit.tree});
}

}  // namespace rewright::land
