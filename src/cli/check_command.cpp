#include "cli/run.h"

namespace rewright::cli {

ExitCode run_check(const Arguments& arguments) {
  Run run(arguments);
  run.make_plan(report::Findings::all);
  run.print_findings();
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  run.print_summary();
  return run.plan().findings.empty() ? exit_done : exit_findings;
}

}  // namespace rewright::cli
