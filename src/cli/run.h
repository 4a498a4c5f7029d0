#pragma once

#include "cli/commands.h"
#include "cli/workspace.h"
#include "rewright/plan/planner.h"
#include "rewright/report/text.h"

namespace rewright::cli {

/// What diff, apply and check share: from the options to a plan, and from it to an exit code.
class Run {
 public:
  /// Reads the options and the transforms, but no file of the tree. Throws Error.
  explicit Run(const Arguments& arguments);

  const Workspace& workspace() const { return workspace_; }
  const spec::Program& program() const { return program_; }
  const tree::Tree& tree() const { return *tree_; }
  const plan::Plan& plan() const { return plan_; }
  /// False when standard output is for a --format other than text.
  bool prints_text() const { return format_ == "text"; }

  /// `shown` are the findings that will be printed as text.
  void make_plan(report::Findings shown);

  /// exit_done when the plan may be used; else it says why not.
  ExitCode refusal() const;
  /// For a plan that was used.
  ExitCode exit_code() const;

  /// Prints only in the text format.
  void print_findings() const;
  void print_stat() const;
  void print_groups() const;
  /// Ends the output: with the report in any other format, then with the summary.
  void print_summary(bool was_written = false) const;

 private:
  report::TextOptions text_options(const report::Style& style) const;

  const Arguments& arguments_;
  std::string format_;
  report::Style out_style_;
  report::Style error_style_;
  report::Findings shown_ = report::Findings::without_fix;
  plan::Options options_;
  Workspace workspace_;
  spec::Program program_;
  std::unique_ptr<tree::Tree> tree_;
  plan::Plan plan_;
};

}  // namespace rewright::cli
