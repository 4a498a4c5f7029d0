#include <algorithm>

#include "land/recovery.h"
#include "land/series.h"
#include "rewright/commit/signals.h"
#include "rewright/git/history.h"
#include "rewright/git/index.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"

namespace rewright::land {
namespace {

/// Of several bases, as git does: their own merge, conflicts and all.
git::Id base_tree(git::Objects& objects, const std::vector<git::Id>& bases) {
  git::Id merged = bases[0];
  for (size_t index = 1; index < bases.size(); ++index) {
    merged = objects.write_commit(
        git::merge_commits(objects.work_tree(), merged, bases[index]).tree, {merged, bases[index]});
  }
  return objects.commit(merged).tree;
}

/// Our migrations without what the other side has run too.
std::vector<Migration> without_copies(const std::vector<Migration>& ours,
                                      const std::vector<Migration>& theirs) {
  const std::vector<const Migration*> copies = copies_of(ours, theirs);
  std::vector<Migration> rest = ours;
  for (size_t index = 0; index < rest.size(); ++index) {
    if (copies[index] == nullptr) continue;
    for (const Landed& copy : copies[index]->parts) {
      std::erase_if(rest[index].parts, [&](const Landed& own) {
        return own.record.id != copy.record.id || !own.record.part || !copy.record.part ||
               own.record.part->number == copy.record.part->number;
      });
      rest[index].earlier_parts.push_back(copy.record);
    }
  }
  std::erase_if(rest, [](const Migration& each) { return each.parts.empty(); });
  return rest;
}

git::Merged merge_across(Session& session, const Crossing& crossing, const git::Id& head,
                         const git::Id& upstream, const std::vector<git::Id>& bases) {
  git::Objects& objects = session.objects;
  const std::vector<Migration> theirs = migrations_in(session, crossing, upstream, bases);
  const std::vector<Migration> all_ours = migrations_in(session, crossing, head, bases);
  const std::vector<const Migration*> copies = copies_of(theirs, all_ours);
  const std::vector<Migration> ours = without_copies(all_ours, theirs);
  if (theirs.empty() && ours.empty())
    return git::merge_commits(session.work_tree(), head, upstream);

  // Each side is one change from the base, which crosses the other side's migrations.
  Series our_side(session, {{bases[0], head, base_tree(objects, bases), objects.commit(head).tree}},
                  head, upstream, bases);
  our_side.needs_whole_trees = !ours.empty();
  for (size_t index = 0; index < theirs.size(); ++index)
    our_side.cross(theirs[index], copies[index]);
  Series their_side(session,
                    {{bases[0], upstream, our_side.picks[0].base, objects.commit(upstream).tree}},
                    upstream, head, bases);
  their_side.needs_whole_trees = !theirs.empty();
  for (const Migration& migration : ours) their_side.cross(migration, nullptr);
  return git::merge_trees(objects, their_side.picks[0].base, our_side.picks[0].side,
                          their_side.picks[0].side);
}

std::string with_labels(std::string text, const git::Merged& merged, const std::string& upstream) {
  for (const auto& [id, label] : {std::pair<std::string, std::string>{merged.our_label, "HEAD"},
                                  {merged.their_label, upstream}}) {
    // Not after a ~, where it is part of the name of a file that was set aside.
    for (size_t at = 0; (at = text.find(' ' + id, at)) != text.npos; ++at) {
      text.replace(at + 1, id.size(), label);
    }
  }
  return text;
}

/// The markers name commits that were made for the merge and mean nothing to a person.
git::Id labelled_tree(git::Objects& objects, const git::Merged& merged,
                      const std::string& upstream) {
  git::Nodes nodes;
  for (const std::string& stage : merged.stages) {
    const std::string path = stage.substr(stage.find('\t') + 1);
    const git::Node node = objects.find(merged.tree, path);
    if (!node.is_file() || nodes.contains(path)) continue;
    const std::string text = *objects.blob(node.id);
    if (text.find("<<< " + merged.our_label) == text.npos) continue;
    nodes[path] = {node.mode, objects.write_blob(with_labels(text, merged, upstream))};
  }
  return objects.write_tree(merged.tree, nodes);
}

/// Changes index and files from one tree to another.
void check_out(Operation& operation, git::Objects& objects, const git::Id& from,
               const git::Id& to) {
  const git::WorkTree& work_tree = operation.work_tree();
  const git::Nodes changes = objects.differences(from, to);
  std::vector<std::string> touched;
  for (const auto& [path, node] : changes) touched.push_back(path);
  require_free(work_tree, arrivals_among(objects, from, changes));
  git::output_of(work_tree, {"update-index", "-q", "--refresh"});
  git::Words read_tree = {"read-tree", "--no-recurse-submodules", "-m", "-u", from, to,
                          "--dry-run"};
  git::output_of(work_tree, read_tree);
  operation.add_paths(touched);
  read_tree.pop_back();
  if (!operation.run(read_tree)) fail("git could not write the files, for the reason above");
}

bool commit_merge(Operation& operation) {
  return operation.run({"commit", "--quiet", "--no-edit", "--cleanup=whitespace"});
}

[[noreturn]] void fail_with_merge_staged() {
  fail(
      "the merge is staged, but git did not commit it, for the reason above\n  help: run "
      "`rewright merge --continue`, or `rewright merge --abort`");
}

void require_merging(const git::WorkTree& work_tree) {
  if (has_git_file(work_tree, "MERGE_HEAD")) return;
  fail("no merge is in progress\n  help: start one with `rewright merge UPSTREAM`");
}

}  // namespace

Ending merge(Session& session, const Crossing& crossing) {
  const git::WorkTree& work_tree = session.work_tree();
  git::Objects& objects = session.objects;
  settle_interrupted(work_tree);
  require_clean(work_tree, "merge");
  const git::Head head = git::head_of(work_tree);
  const git::Id upstream = git::require_commit(work_tree, crossing.upstream);
  check_stated(session, crossing, head.commit, upstream);
  const std::vector<git::Id> bases = git::merge_bases(work_tree, head.commit, upstream);
  if (bases[0] == upstream) return Ending::done;
  const bool is_fast_forward = bases[0] == head.commit;
  const git::Merged merged = is_fast_forward
                                 ? git::Merged{objects.commit(upstream).tree}
                                 : merge_across(session, crossing, head.commit, upstream, bases);
  const git::Id tree = labelled_tree(objects, merged, crossing.upstream);
  require_unmoved(work_tree, head);

  commit::SignalGuard signals;
  signals.keep();
  Operation operation(work_tree, "merge", head);
  bool is_committed = is_fast_forward;
  run_or_take_back(operation, session.host.say, [&] {
    check_out(operation, objects, objects.commit(head.commit).tree, tree);
    git::output_of(work_tree, {"update-ref", "ORIG_HEAD", head.commit});
    if (is_fast_forward) {
      git::output_of(work_tree,
                     {"update-ref", "-m", "merge " + crossing.upstream + ": Fast-forward", "HEAD",
                      upstream, head.commit});
      return;
    }
    git::set_unmerged(work_tree, merged.stages, tree.size());
    // Last, since with MERGE_HEAD a plain `git commit` would take the merge for whole.
    write_git_file(work_tree, "MERGE_MSG",
                   fmt::format("Merge {} into {}\n", crossing.upstream, head.short_name()));
    write_git_file(work_tree, "MERGE_HEAD", upstream + '\n');
    is_committed = merged.is_clean &&
                   operation.run({"hook", "run", "--ignore-missing", "pre-merge-commit"}) &&
                   commit_merge(operation);
  });
  if (!merged.is_clean) {
    const std::string messages = with_labels(merged.messages, merged, crossing.upstream);
    for (const std::string_view line : split_lines(messages)) session.host.say(std::string(line));
    return Ending::conflict;
  }
  if (!is_committed) fail_with_merge_staged();
  return Ending::done;
}

Ending continue_merge(Session& session) {
  const git::WorkTree& work_tree = session.work_tree();
  settle_interrupted(work_tree);
  require_merging(work_tree);
  if (git::has_conflicts(work_tree)) return Ending::conflict;
  commit::SignalGuard signals;
  signals.keep();
  Operation operation(work_tree, "merge", git::head_of(work_tree));
  bool is_committed = false;
  try {
    is_committed = commit_merge(operation);
  } catch (const Error&) {
    // The resolved conflicts are work, so they are not taken back unasked.
    operation.remove_stale_locks();
    operation.finish();
    rethrow_with("help: `git status` says whether the merge is still to be continued");
  }
  operation.finish();
  if (!is_committed) fail_with_merge_staged();
  return Ending::done;
}

void abort_merge(Session& session) {
  const git::WorkTree& work_tree = session.work_tree();
  if (std::optional<Operation> operation = settle_interrupted(work_tree, "merge")) {
    return take_back(*operation, session.host.say);
  }
  require_merging(work_tree);
  const Operation operation(work_tree, "merge", git::head_of(work_tree));
  git::output_of(work_tree, {"update-index", "-q", "--unmerged", "--refresh"});
  const os::Completed result = os::run(work_tree.command({"merge", "--abort"}));
  // Git refuses to drop edits that are not staged. They must not then pass for a kill's leavings.
  if (result.status <= 128) operation.finish();
  if (!result.succeeded()) git::fail_as_git_did("merge --abort", result);
}

}  // namespace rewright::land
