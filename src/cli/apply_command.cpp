#include "cli/run.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/commit/commit.h"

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

}  // namespace

ExitCode run_apply(const Arguments& arguments) {
  Run run(arguments);
  const std::optional<std::string>& input = run.workspace().standard_input();
  std::optional<commit::Writer> writer;
  if (!input) writer.emplace(run.workspace().root(), commit_options(arguments));

  run.make_plan(false);
  run.print_findings(print_notice);
  if (const ExitCode refusal = run.refusal(); refusal != exit_done) return refusal;
  if (input) {
    print_rewritten_input(*input, run.plan());
  } else {
    for (const std::string& notice : writer->apply(run.plan().changes).notices) print_error(notice);
  }
  run.print_summary();
  return run.exit_code();
}

}  // namespace rewright::cli
