#include <unistd.h>

#include <csignal>

#include "cli/format.h"
#include "cli/landing.h"
#include "cli/progress.h"
#include "cli/review.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/commit/commit.h"
#include "rewright/text/escape.h"
#include "rewright/tree/checkout.h"

namespace rewright::cli {
namespace {

commit::Options commit_options(const Arguments& arguments) {
  commit::Options options;
  options.force = arguments.has("force");
  options.threads = thread_count(arguments);
  options.keeps_signals_off = true;
  options.on_wait = print_error;
  return options;
}

/// Runs a transaction and prints its notices.
commit::Outcome transact(const Arguments& arguments, const std::string& activity,
                         const std::function<commit::Outcome()>& transaction) {
  commit::Outcome outcome = [&] {
    const Progress progress(arguments, activity);
    return transaction();
  }();
  for (const std::string& notice : outcome.notices) print_error(printable(notice));
  return outcome;
}

std::string undo_command_for(const tree::Root& root) {
  if (tree::find_root({}, {}).path == root.path) return "rewright undo";
  const std::string shown = from_current_directory(root, "");
  return "rewright undo --root " + shell_word(shown.empty() ? "." : shown);
}

ExitCode print_rewritten_input(Run& run, const std::string& input) {
  if (!run.prints_text()) {
    fail(
        "`apply -` prints the new text, so it cannot print a report too\n"
        "  help: leave out --format, or use `diff -`");
  }
  run.make_plan(report::Findings::without_fix);
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  const std::vector<plan::Change>& changes = run.plan().changes;
  const std::string result = changes.empty() ? input : changes[0].edits.apply(input);
  print_result(isatty(STDOUT_FILENO) != 0 ? printable_lines(result) : result);
  run.print_summary(true);
  return run.exit_code();
}

void write_changes(const Arguments& arguments, const Run& run, commit::Writer& writer,
                   const std::vector<plan::Change>& changes) {
  transact(arguments, "writing", [&] {
    const tree::Checkout* checkout = run.tree().checkout();
    if (checkout == nullptr || !checkout->may_convert()) return writer.apply(changes);
    return writer.apply(plan::changes_on_disk(changes, run.tree()));
  });
}

ExitCode apply_and_commit(const Arguments& arguments, Run& run) {
  const tree::Root& root = run.workspace().root();
  std::optional<commit::Writer> writer(std::in_place, root, commit_options(arguments));
  land::Committer committer(root, chosen_commit_options(arguments, run.program()));
  run.make_plan(report::Findings::without_fix);
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;

  land::Committer::Outcome outcome;
  if (!run.plan().changes.empty()) {
    committer.prepare(record_of(arguments, run.program(), root, run.workspace().paths()),
                      run.program(), run.plan());
    const std::optional<uint64_t> earlier_run = commit::last_run_id(root);
    write_changes(arguments, run, *writer, run.plan().changes);
    const std::optional<uint64_t> this_run = commit::last_run_id(root);
    writer.reset();
    std::signal(SIGPIPE, SIG_IGN);
    if (this_run != earlier_run) outcome = committer.commit(*this_run, commit_options(arguments));
  }
  run.print_summary(true);
  if (!arguments.has("quiet")) {
    for (const git::Commit& made : outcome.commits)
      print_notice("committed " + made.title() + "\n");
    if (outcome.commits.empty()) print_notice("there is nothing to commit\n");
  }
  for (const std::string& surprise : outcome.surprises) print_error(surprise);
  return outcome.surprises.empty() ? run.exit_code() : exit_findings;
}

}  // namespace

ExitCode run_apply(const Arguments& arguments) {
  Run run(arguments);
  check_commit_options(arguments, run.workspace());
  if (arguments.has("commit")) return apply_and_commit(arguments, run);
  const bool asks = arguments.has("interactive");
  if (asks) check_reviewable(run, arguments);
  if (const auto& input = run.workspace().standard_input())
    return print_rewritten_input(run, *input);
  commit::Writer writer(run.workspace().root(), commit_options(arguments));

  run.make_plan(report::Findings::without_fix);
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  const std::vector<plan::Change> accepted =
      asks ? review(run, arguments) : std::vector<plan::Change>();
  const std::vector<plan::Change>& changes = asks ? accepted : run.plan().changes;
  // Asked now, since a move may take the current directory away.
  const std::string undo = undo_command_for(run.workspace().root());
  write_changes(arguments, run, writer, changes);

  // Ending quietly when the reader has gone would hide that files were written.
  if (!changes.empty()) std::signal(SIGPIPE, SIG_IGN);
  const auto fail_after_writing = [&](std::string_view cause) {
    if (changes.empty()) fail("{}", cause);
    fail("{}\n  note: the changes were written; to take them back: {}", cause, undo);
  };
  try {
    run.print_summary(!asks);
  } catch (const Error& error) {
    fail_after_writing(error.what());
  } catch (const std::bad_alloc& shortage) {
    fail_after_writing(report::shortage_text(shortage));
  }
  if (arguments.has("quiet")) return run.exit_code();
  if (asks && !run.plan().changes.empty()) {
    print_notice("the accepted hunks changed " + counted(changes.size(), "file") + "\n");
  }
  if (!changes.empty()) print_notice("to take this back: " + undo + "\n");
  return run.exit_code();
}

ExitCode run_undo(const Arguments& arguments) {
  const tree::Root root = tree::find_root(arguments.value("root"), {});
  land::prepare_undo(root);
  const commit::Outcome outcome =
      transact(arguments, "undoing", [&] { return commit::undo(root, commit_options(arguments)); });
  if (outcome.missing > 0) {
    fail(
        "{} could not be restored; the rest of the run is undone\n"
        "  help: get what is missing from version control or a backup",
        counted(outcome.missing, "file"));
  }
  if (arguments.has("quiet")) return exit_done;
  print_notice(counted(outcome.files, "file") + " put back\n");
  if (outcome.files == 0)
    print_notice(
        "none was left as that run had changed it; the next undo reaches the run before\n");
  return exit_done;
}

}  // namespace rewright::cli
