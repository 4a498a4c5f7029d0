#include "rewright/land/committer.h"

#include <algorithm>
#include <sstream>

#include "land/codeowners.h"
#include "land/recovery.h"
#include "land/split.h"
#include "rewright/git/history.h"
#include "rewright/git/index.h"
#include "rewright/land/verify.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::land {
namespace {

constexpr const char* blame_list = ".git-blame-ignore-revs";

/// It holds the commit that a run was committed on.
std::string mark_of_run(uint64_t run) { return fmt::format("rewright/committed.{:016x}", run); }

/// What an interrupted commit needs to be known by.
struct CommitDetail {
  uint64_t run = 0;
  size_t commit_count = 0;
  std::string id;

  std::string text() const { return fmt::format("{} {} {}", run, commit_count, id); }
  static CommitDetail from(const std::string& text) {
    CommitDetail detail;
    std::istringstream(text) >> detail.run >> detail.commit_count >> detail.id;
    return detail;
  }
};

/// The commits on the branch since `start`, if each is one of `known` or has the migration's id.
std::optional<std::vector<git::Id>> own_commits(git::Objects& objects, const git::Head& start,
                                                const std::string& id,
                                                const std::vector<git::Commit>& known = {}) {
  const git::Head now = git::head_of(objects.work_tree());
  if (now.branch != start.branch ||
      !git::is_ancestor(objects.work_tree(), start.commit, now.commit))
    return std::nullopt;
  std::vector<git::Id> commits =
      git::commits_in(objects.work_tree(), {now.commit, '^' + start.commit});
  const auto is_own = [&](const git::Id& commit) {
    return std::ranges::count(known, commit, &git::Commit::id) > 0 ||
           objects.commit(commit).message.find(id) != std::string::npos;
  };
  return std::ranges::all_of(commits, is_own) ? std::optional(commits) : std::nullopt;
}

void drop_commits(const git::WorkTree& work_tree, const git::Head& start,
                  const std::vector<git::Id>& commits) {
  if (commits.empty()) return;
  git::output_of(work_tree, {"update-ref", "-m", "rewright: take back an unfinished migration",
                             "HEAD", start.commit, commits.back()});
}

std::function<Labels(const std::string&)> owners_in_tree(git::Objects& objects, const git::Id& tree,
                                                         const std::string& prefix) {
  for (const std::string_view place : codeowners_places) {
    const git::Node node = objects.find(tree, place);
    if (!node.is_file()) continue;
    return [owners = CodeOwners(place, *objects.blob(node.id)), prefix](const std::string& path) {
      return owners.of(prefix + path);
    };
  }
  fail(
      "--split owners: no CODEOWNERS file is committed\n  help: add one of {}, or use --split "
      "directory",
      join(codeowners_places, ", "));
}

Labels top_folder(const std::string& path) {
  const size_t slash = path.find('/');
  return {slash == path.npos ? "./" : path.substr(0, slash + 1)};
}

std::string part_description(std::string_view whole, const Part& part, const Labels& labels) {
  const std::string_view subject = whole.substr(0, whole.find('\n'));
  const std::string names = labels.empty() ? "no owner" : printable(join(labels, " "));
  return fmt::format("{} ({}/{}: {}){}", trim(subject), part.number, part.count,
                     abbreviate(names, 60), whole.substr(subject.size()));
}

}  // namespace

git::WorkTree require_work_tree(const tree::Root& root, std::string_view command) {
  std::optional<git::WorkTree> work_tree =
      root.work_tree.empty() ? std::nullopt : git::work_tree_at(root.work_tree);
  if (!work_tree)
    fail("{} needs git, and {} is in no work tree\n  help: run it in one", command, root.path);
  return std::move(*work_tree);
}

Committer::Committer(tree::Root root, CommitOptions options)
    : root_(std::move(root)),
      options_(std::move(options)),
      work_tree_(require_work_tree(root_, "--commit")),
      objects_(work_tree_) {
  settle_interrupted(work_tree_);
  head_ = git::head_of(work_tree_);
  require_clean(work_tree_, "--commit");
  old_tree_ = objects_.commit(head_.commit).tree;
}

void Committer::require_committable(const plan::Plan& plan) {
  std::vector<std::string> arrivals;
  const std::string prefix = root_.diff_prefix();
  for (const plan::Change& change : plan.changes) seeds_[prefix + change.path] = {};
  for (const plan::Change& change : plan.changes) {
    const std::string path = prefix + change.new_path;
    if (!objects_.find(old_tree_, path).exists()) arrivals.push_back(path);
    seeds_[path] = change.is_new ? git::Node{git::Mode::file, objects_.write_blob("")}
                                 : objects_.find(old_tree_, prefix + change.path);
  }
  for (const auto& [path, node] : seeds_) paths_.push_back(path);
  const git::Node list = objects_.find(old_tree_, blame_list);
  if (options_.ignores_in_blame && !list.exists()) arrivals.emplace_back(blame_list);
  if (options_.ignores_in_blame && list.exists() && !list.is_file()) {
    fail("--blame-ignore: {} is not a regular file\n  help: leave the option out", blame_list);
  }
  require_free(work_tree_, arrivals);
  for (const std::string& path : git::overlooked_files(work_tree_)) {
    if (!seeds_.contains(path) && !(options_.ignores_in_blame && path == blame_list)) continue;
    fail(
        "git is told to overlook changes to {}, so they could slip into the commit\n  help: clear "
        "its assume-unchanged or skip-worktree bit with `git update-index`",
        path);
  }
}

void Committer::prepare(Record record, const spec::Program& program, const plan::Plan& plan) {
  require_committable(plan);
  const std::string prefix = root_.diff_prefix();
  record.id = id_ =
      fmt::format("{:016x}", tree::fingerprint(head_.commit + record_text(record)).hash_low);
  std::vector<std::pair<Labels, tree::PathSet>> parts;
  if (options_.split != Split::none) {
    parts = split_changes(
        program, plan,
        options_.split == Split::owners ? owners_in_tree(objects_, old_tree_, prefix) : top_folder);
  }
  if (parts.size() < 2) {
    drafts_.push_back({message_with(options_.description, record)});
    return;
  }
  for (const auto& [labels, files] : parts) {
    record.part = {drafts_.size() + 1, parts.size(), files};
    Draft& draft = drafts_.emplace_back();
    draft.message =
        message_with(part_description(options_.description, *record.part, labels), record);
    for (const std::string& file : files) draft.paths.push_back(prefix + file);
  }
}

// A moved file's old entry goes first, so that git keeps its mode and its way with line ends.
void Committer::stage_run() {
  git::set_index(work_tree_, seeds_, old_tree_.size());
  std::vector<std::string> paths;
  for (const auto& [path, node] : seeds_) {
    if (node.exists()) paths.push_back(path);
  }
  git::output_of(work_tree_, {"update-index", "-z", "--stdin"}, git::as_records(paths));
}

void Committer::commit_index(Operation& operation, const std::string& message, Outcome& outcome) {
  const git::Id staged = git::tree_of_index(work_tree_);
  const os::Scratch scratch;
  if (!operation.run({"commit", "--quiet", "--no-edit", "--cleanup=whitespace", "--file",
                      scratch.write("message", message)})) {
    fail("git did not make the commit, for the reason above");
  }
  const git::Commit& made =
      outcome.commits.emplace_back(objects_.commit(git::head_of(work_tree_).commit));
  const git::Nodes changed = objects_.differences(staged, made.tree);
  if (!changed.empty()) {
    outcome.surprises.push_back(
        fmt::format("a hook changed {} in {}, such as {}\n  help: `rewright verify {}` shows how",
                    counted(changed.size(), "file"), made.title(), changed.begin()->first,
                    git::short_id(made.id)));
  }
  const std::vector<Record> meant = records_in(message, "the message");
  if (meant.empty()) return;
  try {
    const std::vector<Record> kept = records_of(made);
    if (kept.size() == 1 && record_text(kept[0]) == record_text(meant[0])) return;
  } catch (const Error&) {
    // It is reported below like any other change.
  }
  outcome.surprises.push_back(fmt::format(
      "a hook changed the record in the message of {}\n  help: to cross it, use -t and --at",
      made.title()));
}

void Committer::commit_drafts(Operation& operation, const git::Id& whole, Outcome& outcome) {
  if (drafts_.size() > 1) git::output_of(work_tree_, {"read-tree", "--reset", head_.commit});
  for (const Draft& draft : drafts_) {
    if (!draft.paths.empty())
      git::set_index(work_tree_, objects_.find_all(whole, draft.paths), whole.size());
    commit_index(operation, draft.message, outcome);
  }
}

void Committer::commit_blame_list(Operation& operation, Outcome& outcome) {
  git::Node node = objects_.find(outcome.commits.back().tree, blame_list);
  std::string text = node.exists() ? *objects_.blob(node.id) : "";
  const std::string line_end = text.find("\r\n") != text.npos ? "\r\n" : "\n";
  if (!text.empty()) text += text.ends_with('\n') ? line_end : line_end + line_end;
  const std::string subject =
      printable(trim(options_.description.substr(0, options_.description.find('\n'))));
  text += "# " + subject + line_end;
  for (const git::Commit& commit : outcome.commits) text += commit.id + line_end;
  node = {node.exists() ? node.mode : git::Mode::file, objects_.write_blob(text)};

  git::set_index(work_tree_, {{blame_list, node}}, node.id.size());
  git::output_of(work_tree_, {"checkout-index", "--force", "--index", blame_list});
  commit_index(operation,
               fmt::format("Hide a migration from git blame\n\nIt is {}: {}\n", id_, subject),
               outcome);
}

void Committer::roll_back(const git::Id& whole, uint64_t run, const commit::Options& undo_options,
                          const Outcome& outcome) const {
  // A signal may have ended the processes behind objects_.
  git::Objects objects(work_tree_);
  const auto commits = own_commits(objects, head_, id_, outcome.commits);
  if (!commits) fail("the branch has moved meanwhile");
  if (!whole.empty()) {
    // Undo needs the files as the run left them, and a hook may have changed some.
    git::set_index(work_tree_, objects.find_all(whole, paths_), whole.size());
    git::output_of(work_tree_, {"update-index", "-q", "--refresh"});
    const std::string listed = git::output_of(
        work_tree_, {"diff-index", "-z", "--name-only", "--ignore-submodules", whole, "--"});
    std::vector<std::string> changed;
    for (const std::string_view path : git::records_of(listed)) {
      // An untracked file that a hook has staged is only unstaged, below.
      if (objects.find(whole, path).exists() || (options_.ignores_in_blame && path == blame_list)) {
        changed.emplace_back(path);
      }
    }
    if (std::ranges::any_of(changed, [](const auto& path) { return path != blame_list; })) {
      keep_changes(work_tree_, options_.say);
    }
    restore(work_tree_, whole, changed);
  }
  drop_commits(work_tree_, head_, *commits);
  git::output_of(work_tree_, {"read-tree", "--reset", head_.commit});
  // A hook's own runs come after this one in the journal, and are taken back by now.
  for (std::optional<uint64_t> last; last != run;) {
    last = commit::last_run_id(root_);
    commit::undo(root_, undo_options);
  }
  git::output_of(work_tree_, {"update-index", "-q", "--refresh"});
}

Committer::Outcome Committer::commit(uint64_t run, const commit::Options& undo_options) {
  const CommitDetail detail{run, drafts_.size() + (options_.ignores_in_blame ? 1 : 0), id_};
  Operation operation(work_tree_, "commit", head_, detail.text());
  Outcome outcome;
  git::Id whole;
  try {
    operation.add_paths(paths_);
    write_git_file(work_tree_, mark_of_run(run), head_.commit);
    require_unmoved(work_tree_, head_);
    stage_run();
    whole = git::tree_of_index(work_tree_);
    if (whole != old_tree_) commit_drafts(operation, whole, outcome);
    if (whole != old_tree_ && options_.ignores_in_blame) commit_blame_list(operation, outcome);
  } catch (const Error&) {
    std::string ending = "note: the branch, the index and the files are as they were";
    try {
      operation.remove_stale_locks();
      roll_back(whole, run, undo_options, outcome);
      operation.finish();
    } catch (const Error& second) {
      ending = fmt::format("{}\n  help: run `rewright undo` to take the run back", second.what());
    }
    rethrow_with(ending);
  }
  operation.finish();
  return outcome;
}

namespace {

/// Leaves the files to the journal.
void take_back_commits(const Operation& operation, const CommitDetail& detail) {
  const git::WorkTree& work_tree = operation.work_tree();
  git::Objects objects(work_tree);
  const auto commits = own_commits(objects, operation.start(), detail.id);
  if (!commits) {
    operation.finish();
    fail(
        "the last apply --commit was interrupted, and the branch has moved since\n  help: `git "
        "status` shows what it did not commit, and `git revert` takes back what it did");
  }
  if (commits->size() >= detail.commit_count) return;
  const git::Id tree = objects.commit(operation.start().commit).tree;
  // The list for blame is not in the journal.
  const std::string staged =
      git::answer_of(work_tree, {"rev-parse", "-q", "--verify", std::string(":") + blame_list});
  const git::Node list = objects.find(tree, blame_list);
  const bool has_list = !commits->empty() && commits->size() + 1 == detail.commit_count &&
                        staged != list.id && std::ranges::count(operation.paths(), blame_list) == 0;
  if (has_list) {
    git::output_of(work_tree, {"restore", "--source", tree, "--staged", "--worktree", blame_list});
  }
  drop_commits(work_tree, operation.start(), *commits);
  git::set_index(work_tree, objects.find_all(tree, operation.paths()), tree.size());
}

}  // namespace

void prepare_undo(const tree::Root& root) {
  const auto work_tree = root.work_tree.empty() ? std::nullopt : git::work_tree_at(root.work_tree);
  if (!work_tree) return;
  const std::optional<Operation> operation = settle_interrupted(*work_tree, "commit");
  const std::optional<uint64_t> run = commit::last_run_id(root);
  if (operation) {
    const CommitDetail detail = CommitDetail::from(operation->detail());
    operation->remove_stale_locks();
    if (run == detail.run) {
      take_back_commits(*operation, detail);
      operation->finish();
    }
  }
  const git::Id parent = run ? read_git_file(*work_tree, mark_of_run(*run)) : "";
  // On that commit again, as after `git reset`, the run is only changes to the files.
  if (parent.empty() || parent == git::head_of(*work_tree).commit) return;
  fail("the last run was committed, on top of {}\n  help: take it back with `git revert`",
       git::short_id(parent));
}

}  // namespace rewright::land
