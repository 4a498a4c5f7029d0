#pragma once

#include <string>

namespace rewright::git {

/// The content of one of git's small files, such as info/exclude. Empty when no regular file can be
/// read there, since git too carries on without it.
std::string read_if_present(const std::string& path);
/// With symlinks resolved; empty when the path leads nowhere.
std::string resolved_path(const std::string& path);
/// Follows no symlink in the last place.
bool is_present(const std::string& path);

}  // namespace rewright::git
