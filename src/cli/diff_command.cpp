#include "cli/run.h"
#include "cli/settings.h"
#include "cli/streams.h"

namespace rewright::cli {

ExitCode run_diff(const Arguments& arguments) {
  Run run(arguments);
  report::DiffOptions options;
  options.context = arguments.number("unified").value_or(options.context);
  options.path_prefix = run.workspace().root().diff_prefix();
  options.threads = thread_count(arguments);
  options.for_terminal = results_go_to_terminal();

  run.make_plan(false);
  run.print_findings(print_notice);
  // Where apply would write nothing, there is no patch either.
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  report::write_diff(run.plan(), run.tree(), options, print_result);
  run.print_summary();
  return run.exit_code();
}

}  // namespace rewright::cli
