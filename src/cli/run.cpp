#include "cli/run.h"

#include <unistd.h>

#include "cli/format.h"
#include "cli/formatters.h"
#include "cli/landing.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "cli/terminal.h"
#include "rewright/commit/commit.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

void note_too_many_results(plan::Plan& plan) {
  constexpr size_t most_for_github = 25'000;
  size_t results = 0;
  for (const plan::FileFindings& file : plan.findings) results += file.findings.size();
  if (results <= most_for_github) return;
  plan.notices.push_back({fmt::format(
      "this log has {} results, and GitHub's code scanning takes at most 25,000 in a run; split it "
      "by PATHs or with --only",
      results)});
}

}  // namespace

Run::Run(const Arguments& arguments)
    : arguments_(arguments),
      format_(arguments.value("format").value_or("text")),
      out_style_(style_of(STDOUT_FILENO, arguments)),
      error_style_(style_of(STDERR_FILENO, arguments)),
      options_(plan_options(arguments)),
      workspace_(arguments),
      program_(chosen_program(arguments, workspace_.root())) {
  options_.formatters = chosen_formatters(arguments, workspace_.root());
}

void Run::make_plan(report::Findings shown) {
  shown_ = shown;
  Progress progress(arguments_, "reading");
  plan::Options options = options_;
  options.list_fixable = shown == report::Findings::all || !prints_text() ||
                         arguments_.has("stat") || arguments_.has("split");
  options.on_progress = [&](size_t done, size_t total) { progress.update(done, total); };
  tree_ = workspace_.open(program_.files_in_use);
  if (arguments_.has("commit")) tree_ = tracked_files_of(std::move(tree_), workspace_);
  plan_ = plan::make_plan(program_, *tree_, options);
  if (arguments_.has("since") && plan_.errors.empty()) {
    keep_new_findings(arguments_, workspace_, {program_, options_}, *tree_, plan_);
  }

  const auto unfinished =
      workspace_.standard_input() ? std::nullopt : commit::unfinished_root(workspace_.root());
  if (unfinished) {
    plan_.notices.push_back({fmt::format(
        "a run in {} was interrupted or is still writing, so the files may be half changed; "
        "`rewright undo` there restores them",
        *unfinished)});
  }
  if (format_ == "sarif") note_too_many_results(plan_);

  if (arguments_.has("strict") && (plan_.unfixed_count() > 0 || !plan_.skipped.empty())) {
    plan_.unmet_expectations.push_back(fmt::format("--strict met {} without a fix and {}",
                                                   counted(plan_.unfixed_count(), "finding"),
                                                   counted(plan_.skipped.size(), "skipped file")));
  }
}

ExitCode Run::refusal() const {
  if (!plan_.errors.empty()) {
    print_report(format_, plan_, workspace_.root().diff_prefix());
    flush_results();
    for (const std::string& error : plan_.errors) print_error(error);
    return exit_error;
  }
  if (plan_.unmet_expectations.empty()) return exit_done;
  print_summary();
  for (const std::string& reason : plan_.unmet_expectations) {
    print_error(reason + "; nothing is changed");
  }
  return exit_findings;
}

ExitCode Run::exit_code() const {
  const bool has_news = !plan_.changes.empty() || plan_.unfixed_count() > 0;
  return arguments_.has("exit-code") && has_news ? exit_findings : exit_done;
}

report::TextOptions Run::text_options(const report::Style& style) const {
  return {[this](const auto& path) { return from_current_directory(workspace_.root(), path); },
          style};
}

void Run::print_findings() const {
  if (!prints_text()) return;
  flush_results();
  const bool are_results = shown_ == report::Findings::all;
  report::write_findings(plan_, shown_, *tree_,
                         text_options(are_results ? out_style_ : error_style_),
                         are_results ? print_result : print_styled_notice);
}

void Run::print_stat() const { report::write_stat(plan_, text_options(out_style_), print_result); }

void Run::print_groups() const {
  report::write_groups(plan_, *tree_, text_options(out_style_), print_result);
}

void Run::print_summary(bool was_written) const {
  print_report(format_, plan_, workspace_.root().diff_prefix());
  flush_results();
  if (arguments_.has("quiet")) {
    if (prints_text()) print_notice(report::skipped_files(plan_, arguments_.has("verbose")));
    return;
  }
  const bool follows_stat =
      arguments_.has("stat") && prints_text() && plan_.unmet_expectations.empty();
  print_notice(report::summary(plan_, {arguments_.has("verbose"), was_written, follows_stat}));
}

}  // namespace rewright::cli
