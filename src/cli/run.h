#pragma once

#include "cli/commands.h"
#include "cli/workspace.h"
#include "rewright/plan/planner.h"
#include "rewright/report/diff.h"

namespace rewright::cli {

/// What diff, apply and check share: from the options to a plan, and from it to an exit code.
class Run {
 public:
  /// Reads the options and the transforms, but no file of the tree. Throws Error.
  explicit Run(const Arguments& arguments);

  const Workspace& workspace() const { return workspace_; }
  const tree::Tree& tree() const { return *tree_; }
  const plan::Plan& plan() const { return plan_; }

  /// Without `list_fixable`, the plan's findings are only those without a fix.
  void make_plan(bool list_fixable);

  /// exit_done when the plan may be used; else it says why not.
  ExitCode refusal() const;
  /// For a plan that was used.
  ExitCode exit_code() const;

  void print_findings(const report::Sink& sink) const;
  void print_summary() const;

 private:
  const Arguments& arguments_;
  plan::Options options_;
  Workspace workspace_;
  spec::Program program_;
  std::unique_ptr<tree::Tree> tree_;
  plan::Plan plan_;
};

}  // namespace rewright::cli
