#pragma once

#include <string>
#include <vector>

#include "rewright/land/session.h"

namespace rewright::land {

/// Runs the records in order on the commit's parent. Returns what the commit did besides, as a
/// patch; empty when that is nothing. Throws Error when they cannot be run.
std::string unexplained_changes(Session& session, const git::Commit& commit,
                                const std::vector<Record>& records);

/// None for a merge, whose message can only quote those of the commits that it brings in.
std::vector<Record> records_of(const git::Commit& commit);

}  // namespace rewright::land
