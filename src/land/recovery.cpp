#include "land/recovery.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "rewright/commit/commit.h"
#include "rewright/git/history.h"
#include "rewright/git/index.h"
#include "rewright/os/scratch.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/tree/file_system.h"

namespace rewright::land {
namespace {

bool is_file_or_symlink(const tree::Status& status) {
  return status.kind == tree::Kind::file || status.kind == tree::Kind::symlink;
}

std::string first_paths(std::vector<std::string> paths) {
  constexpr size_t most = 3;
  if (paths.size() > most) {
    paths[most] = fmt::format("and {} more", paths.size() - most);
    paths.resize(most + 1);
  }
  return join(paths, ", ");
}

/// What must go if files are to stand at these paths: a file there or in the place of a folder
/// above, and all in a folder there.
std::set<std::string> obstacles_to(const git::WorkTree& work_tree,
                                   const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  const tree::FileSystem disk(work_tree.top, "", {});
  std::set<std::string> found;
  for (const std::string& path : paths) {
    size_t end = path.find('/');
    while (end != path.npos && disk.status(path.substr(0, end)).kind == tree::Kind::directory) {
      end = path.find('/', end + 1);
    }
    const std::string place = path.substr(0, end);
    const tree::Kind kind = disk.status(place).kind;
    if (kind != tree::Kind::directory) {
      if (kind != tree::Kind::missing) found.insert(place);
      continue;
    }
    std::error_code error;
    for (fs::recursive_directory_iterator item(join_path(work_tree.top, place), error);
         !error && item != fs::recursive_directory_iterator(); item.increment(error)) {
      if (item->is_symlink(error) || !item->is_directory(error)) {
        found.insert(relative_path(item->path().string(), work_tree.top));
      }
    }
    if (error) found.insert(place);
  }
  return found;
}

/// Git makes the folder of a rebase before it touches a file, and removes it last.
bool is_rebasing(const Operation& operation) {
  const std::string began_at = read_git_file(operation.work_tree(), "rebase-merge/orig-head");
  return has_git_file(operation.work_tree(), "rebase-merge") &&
         (began_at.empty() || began_at == operation.start().commit);
}

/// The files on the disk at those paths where a tree has none. A checkout that is cut short leaves
/// such files, which the index does not know yet.
std::vector<std::string> strays_among(const git::WorkTree& work_tree, const git::Nodes& nodes) {
  const tree::FileSystem disk(work_tree.top, "", {});
  std::vector<std::string> strays;
  for (const auto& [path, node] : nodes) {
    if (!node.exists() && is_file_or_symlink(disk.status(path))) strays.push_back(path);
  }
  return strays;
}

git::Nodes nodes_in(const git::WorkTree& work_tree, const git::Id& commit,
                    const std::vector<std::string>& paths) {
  git::Objects objects(work_tree);
  return objects.find_all(objects.commit(commit).tree, paths);
}

/// Other files may have changes of the user's, who can have tidied up with git long since.
bool has_changed_its_paths(const Operation& operation) {
  const git::WorkTree& work_tree = operation.work_tree();
  const git::Nodes nodes = nodes_in(work_tree, git::head_of(work_tree).commit, operation.paths());
  return !strays_among(work_tree, nodes).empty() ||
         std::ranges::any_of(git::changed_files(work_tree),
                             [&](const std::string& path) { return nodes.contains(path); });
}

bool has_left_traces(const Operation& operation) {
  const git::WorkTree& work_tree = operation.work_tree();
  if (has_git_file(work_tree, "index.lock")) return true;
  if (operation.name() == "rebase") return is_rebasing(operation);
  if (operation.name() == "commit") return has_changed_its_paths(operation);
  return has_git_file(work_tree, "MERGE_HEAD") ||
         (git::head_of(work_tree) == operation.start() && has_changed_its_paths(operation));
}

void remove_strays(const git::WorkTree& work_tree, const git::Nodes& nodes) {
  const tree::FileSystem disk(work_tree.top, "", {});
  for (const std::string& path : strays_among(work_tree, nodes)) {
    disk.remove(path);
    std::string folder(parent_path(path));
    while (!folder.empty() && disk.remove_directory(folder))
      folder.resize(parent_path(folder).size());
  }
}

/// A stray may be a file that the user has made since, so it is kept with the tracked ones.
void keep_with_strays(const Operation& operation, const git::Id& commit, const Say& say) {
  namespace fs = std::filesystem;
  git::WorkTree copy = operation.work_tree();
  const std::vector<std::string> strays =
      strays_among(copy, nodes_in(copy, commit, operation.paths()));
  if (strays.empty()) return keep_changes(copy, say);
  const os::Scratch scratch;
  const std::string index =
      copy.index_file.empty() ? copy.git_directory + "/index" : copy.index_file;
  copy.index_file = scratch.write("index", "");
  std::error_code error;
  fs::copy_file(index, copy.index_file, fs::copy_options::overwrite_existing, error);
  if (error) throw tree::SystemError("copy", index, error.value());
  // By this time git knows which files may have changed unnoticed.
  fs::last_write_time(copy.index_file, fs::last_write_time(index, error), error);
  if (git::has_conflicts(copy)) git::output_of(copy, {"add", "--update"});
  git::output_of(copy, {"update-index", "--add", "--replace", "-z", "--stdin"},
                 git::as_records(strays));
  keep_changes(copy, say);
}

/// `git reset --hard` would also overwrite the changes that git is told to overlook.
void reset_to(const Operation& operation, const git::Head& head, const Say& say) {
  const git::WorkTree& work_tree = operation.work_tree();
  keep_with_strays(operation, head.commit, say);
  remove_strays(work_tree, nodes_in(work_tree, head.commit, operation.paths()));
  git::output_of(work_tree, head.branch.empty()
                                ? git::Words{"update-ref", "--no-deref", "HEAD", head.commit}
                                : git::Words{"symbolic-ref", "HEAD", head.branch});
  std::vector<std::string> paths = git::changed_files(work_tree);
  remove_strays(work_tree, nodes_in(work_tree, head.commit, paths));
  // This also ends a stopped pick, and marks what a sparse checkout leaves off the disk.
  git::output_of(work_tree, {"reset", "-q", "--mixed", "--no-recurse-submodules"});
  const git::Repository repository(work_tree);
  std::erase_if(paths, [&](const std::string& path) {
    return std::ranges::binary_search(repository.special_entries().absent, path);
  });
  restore(work_tree, git::Objects(work_tree).commit(head.commit).tree, paths);
}

void take_back_rebase(const Operation& operation, const Say& say) {
  if (!is_rebasing(operation)) return;
  const git::WorkTree& work_tree = operation.work_tree();
  const git::Head now = git::head_of(work_tree);
  // Git moves the branch last, and then puts HEAD on it.
  if (now.branch.empty() || now == operation.start()) {
    git::Head head = operation.start();
    if (!head.branch.empty()) head.commit = git::require_commit(work_tree, head.branch);
    reset_to(operation, head, say);
  }
  git::output_of(work_tree, {"rebase", "--quit"});
}

void take_back_merge(Operation& operation, const Say& say) {
  const git::WorkTree& work_tree = operation.work_tree();
  const git::Head now = git::head_of(work_tree);
  const std::string merged = read_git_file(work_tree, "MERGE_HEAD");
  if (now == operation.start()) {
    if (!merged.empty()) operation.add_paths(git::staged_files(work_tree));
    if (has_changed_its_paths(operation)) {
      keep_with_strays(operation, now.commit, say);
      restore(work_tree, git::Objects(work_tree).commit(now.commit).tree, operation.paths());
    }
  } else if (merged.empty() || !git::is_ancestor(work_tree, merged, now.commit)) {
    return;
  }
  git::output_of(work_tree, {"merge", "--quit"});
}

}  // namespace

std::optional<Operation> settle_interrupted(const git::WorkTree& work_tree,
                                            std::string_view handled) {
  std::optional<Operation> operation = Operation::interrupted(work_tree);
  if (!operation || operation->name() == handled) return operation;
  if (!has_left_traces(*operation)) {
    operation->finish();
    return std::nullopt;
  }
  const bool is_commit = operation->name() == "commit";
  fail("the last {} was interrupted\n  help: run `rewright {}`, and try again",
       is_commit ? "apply --commit" : operation->name(),
       is_commit ? "undo" : operation->name() + " --abort");
}

void require_clean(const git::WorkTree& work_tree, std::string_view command) {
  const auto refuse_during = [&](std::string_view file, std::string_view activity) {
    if (!has_git_file(work_tree, file)) return;
    fail(
        "a {0} is in progress, so {1} cannot start\n  help: end it with --continue or --abort; "
        "`git status` says more",
        activity, command);
  };
  refuse_during("MERGE_HEAD", "merge");
  refuse_during("CHERRY_PICK_HEAD", "cherry-pick");
  refuse_during("REVERT_HEAD", "revert");
  // A commit may be made where an interactive rebase has stopped.
  if (command == "rebase" || command == "merge") {
    refuse_during("rebase-merge", "rebase");
    refuse_during("rebase-apply", "rebase");
  }
  const std::vector<std::string> changed = git::changed_files(work_tree);
  if (changed.empty()) return;
  fail(
      "{} needs a clean work tree, but there are changes to {}\n  help: commit or stash them first",
      command, first_paths(changed));
}

void require_free(const git::WorkTree& work_tree, const std::vector<std::string>& paths) {
  const std::set<std::string> found = obstacles_to(work_tree, paths);
  if (found.empty()) return;
  const git::Repository repository(work_tree);
  std::vector<std::string> taken;
  std::ranges::copy_if(found, std::back_inserter(taken),
                       [&](const std::string& path) { return !repository.tracks(path); });
  if (taken.empty()) return;
  fail("this would overwrite what git does not track: {}\n  help: move or remove that first",
       first_paths(taken));
}

std::vector<std::string> arrivals_among(git::Objects& objects, const git::Id& tree,
                                        const git::Nodes& changes) {
  const tree::FileSystem disk(objects.work_tree().top, "", {});
  std::vector<std::string> paths;
  for (const auto& [path, node] : changes) {
    if (!node.exists()) continue;
    // Git leaves a folder as it is where a submodule goes.
    if (node.mode == git::Mode::submodule && disk.status(path).kind == tree::Kind::directory)
      continue;
    const git::Node present = objects.find(tree, path);
    if (!present.is_file() && present.mode != git::Mode::symlink) paths.push_back(path);
  }
  return paths;
}

void require_unmoved(const git::WorkTree& work_tree, const git::Head& head) {
  if (git::head_of(work_tree) == head) return;
  fail("the branch moved while rewright was running\n  help: run it again");
}

void keep_changes(const git::WorkTree& work_tree, const Say& say) {
  // It fails on an index with conflicts, whose markers are nobody's work.
  const os::Completed kept = os::run(work_tree.command({"stash", "create"}));
  if (!kept.succeeded() || kept.output.empty()) return;
  say(fmt::format("note: the files as they were left are kept; `git stash show -p {}` shows them",
                  git::short_id(kept.output)));
}

void restore(const git::WorkTree& work_tree, const git::Id& tree,
             const std::vector<std::string>& paths) {
  const git::Nodes nodes = git::Objects(work_tree).find_all(tree, paths);
  remove_strays(work_tree, nodes);
  git::set_index(work_tree, nodes, tree.size());
  std::vector<std::string> present;
  for (const auto& [path, node] : nodes) {
    if (node.exists()) present.push_back(path);
  }
  git::output_of(work_tree, {"checkout-index", "--force", "--index", "-z", "--stdin"},
                 git::as_records(present));
}

void take_back(Operation& operation, const Say& say) {
  operation.remove_stale_locks();
  if (operation.name() == "rebase") {
    take_back_rebase(operation, say);
  } else {
    take_back_merge(operation, say);
  }
  operation.finish();
}

void rethrow_with(std::string_view line) {
  try {
    throw;
  } catch (const commit::Interrupted& stop) {
    throw commit::Interrupted(fmt::format("{}\n  {}", stop.what(), line), stop.signal());
  } catch (const Error& error) {
    fail("{}\n  {}", error.what(), line);
  }
}

void run_or_take_back(Operation& operation, const Say& say, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error&) {
    std::string ending;
    try {
      take_back(operation, say);
      ending = git::head_of(operation.work_tree()) == operation.start()
                   ? "note: the branch and its files are as they were"
                   : "note: the " + operation.name() + " was complete by then";
    } catch (const Error& second) {
      ending =
          fmt::format("{}\n  help: run `rewright {} --abort`", second.what(), operation.name());
    }
    rethrow_with(ending);
  }
  operation.finish();
}

}  // namespace rewright::land
