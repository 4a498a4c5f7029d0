#pragma once

#include <string>

#include "tree/system_calls.h"

namespace rewright::tree {

/// Of an open file or directory.
Status status_of(const SystemCalls& calls, int file, const std::string& path);
/// Of a name in an open directory; a symlink is not followed.
Status status_of(const SystemCalls& calls, const SystemCalls::Place& place,
                 const std::string& path);

Attributes attributes_of(const SystemCalls& calls, int file, const std::string& path,
                         const Status& status);

/// What this user may not set is a loss; any other failure is thrown.
FileSystem::Losses set_attributes(const SystemCalls& calls, int file, const std::string& path,
                                  const Attributes& wanted);
FileSystem::Losses set_symlink_owner(const SystemCalls& calls, const SystemCalls::Place& place,
                                     const std::string& path, const Attributes& wanted);

}  // namespace rewright::tree
