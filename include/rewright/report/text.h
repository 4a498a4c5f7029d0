#pragma once

#include <string>

#include "rewright/plan/plan.h"
#include "rewright/report/diff.h"

namespace rewright::report {

/// One `path:line:column: message [rule-id]` a line. `show_path` turns a path from the root into
/// one for the reader.
void write_findings(const plan::Plan& plan,
                    const std::function<std::string(const std::string&)>& show_path,
                    const Sink& sink);

/// Edits and files by rule, the rules that matched nothing, and the files skipped. Unless
/// `complete`, long lists are cut short.
std::string summary(const plan::Plan& plan, bool complete);

}  // namespace rewright::report
