#pragma once

#include <string>

#include "rewright/plan/plan.h"
#include "rewright/report/diff.h"

// Reports for programs. Each is whole and valid even for a plan that holds nothing but errors.
namespace rewright::report {

/// What a report says beside the plan.
struct RunFacts {
  std::string version;      ///< Of rewright.
  std::string path_prefix;  ///< The directory from the top of the work tree to the root.
};

/// Paths are relative to the root.
void write_json(const plan::Plan& plan, const Sink& sink);
/// SARIF 2.1.0. Paths are relative to the top of the work tree.
void write_sarif(const plan::Plan& plan, const RunFacts& facts, const Sink& sink);
/// GitHub Actions' workflow commands. Paths are relative to the top of the work tree.
void write_github(const plan::Plan& plan, const RunFacts& facts, const Sink& sink);

}  // namespace rewright::report
