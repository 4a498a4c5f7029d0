#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/discover/learn.h"
#include "rewright/git/run.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

std::string account_of(const discover::Lesson& lesson, bool lists_all) {
  constexpr size_t most_listed = 20;
  const size_t count = lesson.unexplained.size();
  const size_t listed = lists_all ? count : std::min(count, most_listed);
  std::string account;
  for (size_t index = 0; index < listed; ++index) {
    const discover::Unexplained& edit = lesson.unexplained[index];
    account += fmt::format("{}{}: not explained: {}\n", printable(edit.path),
                           edit.line == 0 ? "" : fmt::format(":{}", edit.line),
                           printable(edit.description));
  }
  if (listed < count) account += fmt::format("and {} more; -v lists them all\n", count - listed);
  if (lesson.guesses > 0) {
    account += fmt::format("commented out: {} that the diff does not bear out\n",
                           counted(lesson.guesses, "guess", "guesses"));
  }
  if (lesson.rules == 0)
    return account + fmt::format("found no rule in {}\n", counted(lesson.edits, "edit"));
  account +=
      fmt::format("learned {}; the transform reproduces {} of {}", counted(lesson.rules, "rule"),
                  lesson.reproduced, counted(lesson.edits, "edit"));
  if (lesson.overreach > 0) {
    account +=
        fmt::format(", and changes {} that the diff leaves", counted(lesson.overreach, "place"));
  }
  if (lesson.elsewhere > 0)
    account +=
        fmt::format("; it would change {} in other files", counted(lesson.elsewhere, "more place"));
  return account + '\n';
}

std::string uncommitted_changes(const tree::Root& root) {
  const auto work_tree = root.work_tree.empty() ? std::nullopt : git::work_tree_at(root.work_tree);
  if (!work_tree)
    fail(
        "no diff is given, and this is not a git repository\n  help: run `diff -ru OLD NEW | "
        "rewright learn`");
  git::Words words = {"diff",          "--no-color",      "--no-ext-diff",   "--no-textconv",
                      "--no-relative", "--src-prefix=a/", "--dst-prefix=b/", "-M"};
  if (!git::answer_of(*work_tree, {"rev-parse", "-q", "--verify", "HEAD"}).empty())
    words.insert(words.end(), {"HEAD", "--"});
  std::string diff = git::output_of(*work_tree, words);
  if (diff.empty())
    fail(
        "no diff is given, and nothing is uncommitted\n  help: make a few of the edits by hand "
        "first");
  return diff;
}

}  // namespace

ExitCode run_learn(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() > 1)
    fail("learn takes one diff\n  help: join them, as in `cat *.patch | rewright learn`");
  const std::string path = operands.empty() ? "-" : operands[0];
  const tree::Root root = tree::find_root(std::nullopt, {});
  const bool is_given = !operands.empty() || isatty(STDIN_FILENO) == 0;
  const std::string diff = is_given ? read_whole_input(path) : uncommitted_changes(root);
  // Outside a repository, nothing says that the diff belongs to this directory.
  const std::unique_ptr<tree::Tree> files =
      root.work_tree.empty() ? nullptr : tree::disk_tree(root, {.paths = {root.path}});
  const discover::Lesson lesson =
      discover::learn(path == "-" ? "standard input" : path, diff, files.get(),
                      {.threads = thread_count(arguments)});
  print_result(lesson.transform);
  flush_results();
  if (!arguments.has("quiet")) print_notice(account_of(lesson, arguments.has("verbose")));
  return exit_done;
}

}  // namespace rewright::cli
