#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <vector>

#include "rewright/os/handle.h"
#include "rewright/tree/tree.h"

// What reading a tree needs from the system. A function that fails leaves the cause in errno.
namespace rewright::tree {

using os::Handle;

struct FolderItem {
  std::string name;
  Kind kind = Kind::missing;
};

/// The system's words for errno.
std::string last_system_error();
/// Whether errno says that a path leads nowhere.
bool was_missing();

Kind kind_of_mode(mode_t mode);
/// Follows no symlink in the last place.
Kind kind_at(const std::string& path);
std::optional<std::string> real_path(const std::string& path);

/// A directory to look names up in, which needs no right to list it.
Handle open_for_lookup(const std::string& directory);
/// Never waits, even on a FIFO.
Handle open_for_reading(int directory, const char* name, bool follow_symlink);
/// In no order, without `.` and `..`.
std::optional<std::vector<FolderItem>> read_folder(const std::string& directory);

}  // namespace rewright::tree
