#include <csignal>

#include "cli/run.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/commit/commit.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

void print_rewritten_input(const std::string& input, const plan::Plan& plan) {
  print_result(plan.changes.empty() ? input : plan.changes[0].edits.apply(input));
}

commit::Options commit_options(const Arguments& arguments) {
  commit::Options options;
  options.force = arguments.has("force");
  options.threads = thread_count(arguments);
  options.on_wait = print_error;
  return options;
}

/// Runs a transaction and prints its notices. Returns how many files it changed.
size_t transact(const std::function<commit::Outcome()>& transaction) {
  try {
    const commit::Outcome outcome = transaction();
    for (const std::string& notice : outcome.notices) print_error(printable(notice));
    return outcome.files;
  } catch (const commit::Interrupted& stop) {
    print_error(stop.what());
    // Ending by the signal is what tells a shell to stop the script around us too.
    std::raise(stop.signal());
    throw;
  }
}

}  // namespace

ExitCode run_apply(const Arguments& arguments) {
  Run run(arguments);
  const std::optional<std::string>& input = run.workspace().standard_input();
  std::optional<commit::Writer> writer;
  if (!input) writer.emplace(run.workspace().root(), commit_options(arguments));

  run.make_plan(report::Findings::without_fix);
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  if (input) {
    print_rewritten_input(*input, run.plan());
  } else {
    transact([&] { return writer->apply(run.plan().changes); });
  }
  run.print_summary(true);
  return run.exit_code();
}

ExitCode run_undo(const Arguments& arguments) {
  const tree::Root root = tree::find_root(arguments.value("root"), {});
  const size_t files = transact([&] { return commit::undo(root, commit_options(arguments)); });
  if (!arguments.has("quiet")) print_notice(counted(files, "file") + " put back\n");
  return exit_done;
}

}  // namespace rewright::cli
