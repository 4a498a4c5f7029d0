// Each of the branch's commits is rewritten into one that no ref reaches. `git rebase` is then
// given those to pick, so conflicts, signing, hooks and the reflog are all git's own.

#include <algorithm>
#include <set>

#include "land/recovery.h"
#include "land/series.h"
#include "rewright/commit/signals.h"
#include "rewright/git/history.h"
#include "rewright/git/index.h"
#include "rewright/os/scratch.h"
#include "rewright/text/error.h"

namespace rewright::land {
namespace {

/// The paths that the picks may create, kept while git is stopped at a conflict.
constexpr const char* arrivals_file = "rebase-merge/rewright-arrivals";

class Rebase {
 public:
  Rebase(Session& session, const Crossing& crossing)
      : session_(session),
        objects_(session.objects),
        crossing_(crossing),
        head_(git::head_of(session.work_tree())),
        upstream_(git::require_commit(session.work_tree(), crossing.upstream)),
        series_(session, {}, head_.commit, upstream_,
                git::merge_bases(session.work_tree(), head_.commit, upstream_)) {}

  void plan() {
    check_stated(session_, crossing_, head_.commit, upstream_);
    const std::vector<git::Id> floor = list_commits();
    const std::vector<Migration> theirs = migrations_in(session_, crossing_, upstream_, floor);
    const std::vector<Migration> ours =
        migrations_in(session_, crossing_, head_.commit, {upstream_});
    const std::vector<const Migration*> copies = copies_of(theirs, ours);
    std::vector<const Migration*> own;
    for (const Migration& migration : ours) {
      if (std::ranges::count(copies, &migration) == 0) own.push_back(&migration);
    }
    mark_whole_runs(own);

    for (size_t index = 0; index < theirs.size(); ++index)
      series_.cross(theirs[index], copies[index]);
    std::erase_if(series_.picks, [&](const Pick& pick) { return applied_.contains(pick.commit); });
    if (!own.empty()) run_again(own);
    for (const Pick& pick : series_.picks) add_to_todo(pick);
  }

  Ending run() {
    const git::WorkTree& work_tree = session_.work_tree();
    const std::vector<std::string> created = paths_created_by_picks();
    const git::Id tree = tree_of(head_.commit);
    std::vector<std::string> arrivals =
        arrivals_among(objects_, tree, objects_.differences(tree, tree_of(upstream_)));
    arrivals.insert(arrivals.end(), created.begin(), created.end());
    require_free(work_tree, arrivals);
    require_unmoved(work_tree, head_);
    const os::Scratch scratch;
    const std::string todo = scratch.write("todo", todo_.empty() ? "noop\n" : todo_);
    if (!rewritten_.empty()) {
      git::output_of(work_tree, {"notes", "copy", "--for-rewrite=rebase"}, rewritten_);
    }

    commit::SignalGuard signals;
    signals.keep();
    Operation operation(work_tree, "rebase", head_);
    Ending ending = Ending::done;
    run_or_take_back(operation, session_.host.say, [&] {
      operation.add_paths(arrivals);
      const bool is_done = operation.run(
          {"-c", "rebase.missingCommitsCheck=ignore", "-c", "advice.mergeConflict=false", "rebase",
           "--interactive", "--quiet", "--empty=drop", "--reapply-cherry-picks", "--no-autostash",
           "--no-autosquash", "--no-update-refs", "--no-rerere-autoupdate", upstream_},
          {R"(GIT_SEQUENCE_EDITOR=cat "$REWRIGHT_TODO" >)", "REWRIGHT_TODO=" + todo});
      if (is_done) return;
      if (!git::has_conflicts(work_tree)) fail("git rebase failed, for the reason above");
      write_git_file(work_tree, arrivals_file, git::as_records(created));
      ending = Ending::conflict;
    });
    return ending;
  }

 private:
  /// Returns the commits below which every pick has all that upstream has.
  std::vector<git::Id> list_commits() {
    const git::WorkTree& work_tree = session_.work_tree();
    git::Words forks = {"merge-base", "--octopus", "--all", upstream_, head_.commit};
    std::set<git::Id> listed;
    for (const std::string& line : git::commits_in(
             work_tree, {"--cherry-mark", "--right-only", upstream_ + "..." + head_.commit})) {
      const git::Commit commit = objects_.commit(line.substr(1));
      listed.insert(commit.id);
      if (commit.parents.size() > 1) {
        session_.host.say(fmt::format("note: the merge {} is left out, with any edits made in it",
                                      commit.title()));
        continue;
      }
      if (line[0] == '=') applied_.insert(commit.id);
      const git::Id parent = commit.parents.empty() ? "" : commit.parents[0];
      if (!parent.empty() && !listed.contains(parent)) forks.push_back(parent);
      series_.picks.push_back({parent, commit.id, tree_of(parent), commit.tree});
    }
    if (git::answer_of(work_tree, forks).empty()) return {};
    return git::lines_of(work_tree, forks);
  }

  git::Id tree_of(const git::Id& commit) {
    return commit.empty() ? objects_.write_tree({}, {}) : objects_.commit(commit).tree;
  }

  /// A part cannot be run again by itself, and a squash of several runs is no one migration.
  void mark_whole_runs(const std::vector<const Migration*>& own) {
    for (Pick& pick : series_.picks) {
      const auto is_its = [&](const Migration* each) {
        return each->parts.front().commit.id == pick.commit;
      };
      if (std::ranges::count_if(own, is_its) != 1) continue;
      const Landed& landed = (*std::ranges::find_if(own, is_its))->parts.front();
      if (!landed.record.part) pick.migration = &landed;
    }
  }

  /// What upstream has gained must be migrated too, or the branch would leave old forms there.
  void run_again(const std::vector<const Migration*>& own) {
    if (git::is_ancestor(session_.work_tree(), upstream_, head_.commit)) return;
    for (Pick& pick : series_.picks) pick.was_run_again = false;
    series_.restack(tree_of(upstream_), series_.picks.size(), true);
    for (const Migration* migration : own) {
      const Landed& first = migration->parts.front();
      const bool is_fresh = std::ranges::any_of(series_.picks, [&](const Pick& pick) {
        return pick.migration == &first && pick.was_run_again;
      });
      session_.host.say(
          is_fresh ? fmt::format("running {} again on {}", first.commit.title(), crossing_.upstream)
                   : fmt::format("note: {} is picked as it is, so what {} has gained may keep the "
                                 "old form",
                                 first.commit.title(), crossing_.upstream));
    }
  }

  void add_to_todo(const Pick& pick) {
    const git::Commit original = objects_.commit(pick.commit);
    git::Id id = pick.commit;
    if (pick.base != tree_of(pick.parent) || pick.side != original.tree) {
      if (pick.base == pick.side && original.tree != tree_of(pick.parent)) {
        session_.host.say(
            fmt::format("dropping {}: {} has all of it", original.title(), crossing_.upstream));
        return;
      }
      id = objects_.write_commit(pick.side, {objects_.write_commit(pick.base, {})}, &original);
      rewritten_ += pick.commit + ' ' + id + '\n';
    }
    todo_ += "pick " + id + original.title().substr(git::short_id(id).size()) + '\n';
  }

  std::vector<std::string> paths_created_by_picks() {
    std::set<std::string> paths;
    const auto add_arrivals = [&](const git::Id& tree, const git::Nodes& changes) {
      const std::vector<std::string> arrivals = arrivals_among(objects_, tree, changes);
      paths.insert(arrivals.begin(), arrivals.end());
      return !arrivals.empty();
    };
    const git::Id tip = tree_of(head_.commit);
    git::Id trial = tree_of(upstream_);
    for (const Pick& pick : series_.picks) {
      const git::Nodes changes = objects_.differences(pick.base, pick.side);
      // A file that upstream has removed comes back when a pick changes it.
      add_arrivals(tip, changes);
      if (!add_arrivals(pick.base, changes)) continue;
      // Where one side has renamed a folder, git puts the other's new files there.
      const git::Id merged = git::merge_trees(objects_, pick.base, trial, pick.side).tree;
      add_arrivals(trial, objects_.differences(trial, merged));
      trial = merged;
    }
    return {paths.begin(), paths.end()};
  }

  Session& session_;
  git::Objects& objects_;
  const Crossing& crossing_;
  git::Head head_;
  git::Id upstream_;
  Series series_;
  std::set<git::Id> applied_;  ///< The commits whose patches upstream has.
  std::string todo_;
  std::string rewritten_;  ///< Lines of an old id and a new one.
};

git::Head start_of_rebase(const git::WorkTree& work_tree) {
  git::Head head{read_git_file(work_tree, "rebase-merge/head-name"),
                 read_git_file(work_tree, "rebase-merge/orig-head")};
  if (head.commit.empty())
    fail("no rebase is in progress\n  help: start one with `rewright rebase UPSTREAM`");
  if (!head.branch.starts_with("refs/")) head.branch.clear();
  return head;
}

/// `git rebase --continue` would take each line of the message that starts with # for a comment.
bool commit_resolution(Operation& operation) {
  const git::WorkTree& work_tree = operation.work_tree();
  const bool is_pending = has_git_file(work_tree, "rebase-merge/stopped-sha") &&
                          !has_git_file(work_tree, "rebase-merge/amend") &&
                          !git::staged_files(work_tree).empty();
  return !is_pending || operation.run({"commit", "--quiet", "--no-verify", "--cleanup=verbatim",
                                       "--allow-empty-message", "-C", "REBASE_HEAD"});
}

}  // namespace

Ending rebase(Session& session, const Crossing& crossing) {
  settle_interrupted(session.work_tree());
  require_clean(session.work_tree(), "rebase");
  Rebase work(session, crossing);
  work.plan();
  return work.run();
}

Ending continue_rebase(Session& session) {
  const git::WorkTree& work_tree = session.work_tree();
  // After a kill, git's list may count a commit as done that is not.
  settle_interrupted(work_tree);
  const git::Head start = start_of_rebase(work_tree);
  if (git::has_conflicts(work_tree)) return Ending::conflict;
  if (!git::output_of(work_tree, {"diff", "--name-only", "--ignore-submodules"}).empty()) {
    fail("some changes are not staged\n  help: `git add` them, or take them back");
  }

  const std::string listed = read_git_file(work_tree, arrivals_file);
  const std::vector<std::string_view> records = git::records_of(listed);
  const std::vector<std::string> arrivals(records.begin(), records.end());
  require_free(work_tree, arrivals);

  commit::SignalGuard signals;
  signals.keep();
  Operation operation(work_tree, "rebase", start);
  operation.add_paths(arrivals);
  bool is_done = false;
  try {
    is_done = commit_resolution(operation) &&
              operation.run({"-c", "advice.mergeConflict=false", "rebase", "--continue"},
                            {"GIT_EDITOR=true"});
  } catch (const Error&) {
    rethrow_with("help: run `rewright rebase --abort`");
  }
  operation.finish();
  if (is_done) return Ending::done;
  if (git::has_conflicts(work_tree)) return Ending::conflict;
  fail(
      "git could not go on, for the reason above\n  help: run `rewright rebase --continue` again, "
      "or `rewright rebase --abort`");
}

void abort_rebase(Session& session) {
  const git::WorkTree& work_tree = session.work_tree();
  if (const git::Head head = git::head_of(work_tree);
      head.branch.empty() && has_git_file(work_tree, "rebase-merge")) {
    session.host.say(fmt::format("leaving {}, which stays in the reflog of HEAD",
                                 session.objects.commit(head.commit).title()));
  }
  if (std::optional<Operation> operation = settle_interrupted(work_tree, "rebase")) {
    take_back(*operation, session.host.say);
    if (!has_git_file(work_tree, "rebase-merge")) return;
  }
  const Operation operation(work_tree, "rebase", start_of_rebase(work_tree));
  git::output_of(work_tree, {"rebase", "--abort"});
  operation.finish();
}

}  // namespace rewright::land
