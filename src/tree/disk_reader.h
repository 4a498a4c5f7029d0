#pragma once

#include <memory>
#include <optional>
#include <string>

#include "rewright/tree/tree.h"

namespace rewright::tree {

/// A reader of the files below an absolute directory.
std::unique_ptr<Reader> disk_reader(std::string root);

/// The content of one of the small files that steer a walk; nothing when no regular file is there.
/// Throws Error when it cannot be read.
std::optional<std::string> read_settings(const std::string& path, bool follow_symlink);

}  // namespace rewright::tree
