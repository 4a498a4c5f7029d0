#pragma once

#include <string>

#include "rewright/land/session.h"

namespace rewright::land {

/// Leaves a plan of the work tree with only the findings that the merge base of HEAD and `revision`
/// does not have. Throws Error.
void drop_findings_before(Session& session, const std::string& revision, const Compiled& run,
                          const tree::StoredSelection& selection, const tree::Tree& tree,
                          plan::Plan& plan);

}  // namespace rewright::land
