#include "cli/run.h"

#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/report/text.h"
#include "rewright/text/escape.h"

namespace rewright::cli {

Run::Run(const Arguments& arguments)
    : arguments_(arguments),
      options_(plan_options(arguments)),
      workspace_(arguments),
      program_(chosen_program(arguments, workspace_.root())) {}

void Run::make_plan(bool list_fixable) {
  options_.list_fixable = list_fixable;
  tree_ = workspace_.open(program_.files_in_use);
  plan_ = plan::make_plan(program_, *tree_, options_);
}

ExitCode Run::refusal() const {
  for (const std::string& error : plan_.errors) print_error(error);
  if (!plan_.errors.empty()) return exit_error;

  std::vector<std::string> reasons = plan_.unmet_expectations;
  if (arguments_.has("strict") && (plan_.unfixed_count() > 0 || !plan_.skipped.empty())) {
    reasons.push_back(fmt::format("--strict met {} without a fix and {}",
                                  counted(plan_.unfixed_count(), "finding"),
                                  counted(plan_.skipped.size(), "skipped file")));
  }
  if (reasons.empty()) return exit_done;
  print_summary();
  for (const std::string& reason : reasons) print_error(reason + "; nothing is changed");
  return exit_findings;
}

ExitCode Run::exit_code() const {
  const bool has_news = !plan_.changes.empty() || plan_.unfixed_count() > 0;
  return arguments_.has("exit-code") && has_news ? exit_findings : exit_done;
}

void Run::print_findings(const report::Sink& sink) const {
  report::write_findings(
      plan_,
      [&](const std::string& path) { return from_current_directory(workspace_.root(), path); },
      sink);
}

void Run::print_summary() const {
  flush_results();
  if (!arguments_.has("quiet")) print_notice(report::summary(plan_, arguments_.has("verbose")));
}

}  // namespace rewright::cli
