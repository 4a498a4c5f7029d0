#pragma once

#include <vector>

#include "rewright/links/sections.h"
#include "rules/move/anchor_changes.h"

namespace rewright::rules::move {

/// Findings in `page` for what a section needs besides its links, and will lack in `destination`,
/// or for what needs the section and will lack that.
std::vector<Match> losses_of(const syntax::Document& page, const links::Section& section,
                             const syntax::Document& destination, const AnchorChanges& changes);

}  // namespace rewright::rules::move
