#include <unistd.h>

#include "cli/run.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "cli/terminal.h"
#include "rewright/text/error.h"

namespace rewright::cli {

ExitCode run_diff(const Arguments& arguments) {
  Run run(arguments);
  if (arguments.has("group") && (arguments.has("stat") || !run.prints_text())) {
    fail("--group is a report of its own\n  help: leave out --stat and --format");
  }
  report::DiffOptions options;
  options.context = arguments.number("unified").value_or(options.context);
  options.path_prefix = run.workspace().root().diff_prefix();
  options.threads = thread_count(arguments);
  options.style = style_of(STDOUT_FILENO, arguments);

  run.make_plan(report::Findings::without_fix);
  // Where apply would write nothing, there is no patch either.
  const bool has_patch = run.prints_text() && run.plan().errors.empty() &&
                         run.plan().unmet_expectations.empty() && !run.plan().changes.empty();
  std::optional<Pager> pager;
  if (has_patch && !arguments.has("no-pager")) pager.emplace();
  if (has_patch && arguments.has("stat")) {
    run.print_stat();
  } else if (has_patch && arguments.has("group")) {
    run.print_groups();
  } else if (has_patch) {
    report::write_diff(run.plan(), run.tree(), options, print_result);
  }
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  run.print_summary();
  return run.exit_code();
}

}  // namespace rewright::cli
