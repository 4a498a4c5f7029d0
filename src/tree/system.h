#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rewright/tree/tree.h"

// What reading a tree needs from the system. Every call beyond POSIX stands in system.cpp.
// A function that fails leaves the cause in errno.
namespace rewright::tree {

/// An open file, closed with this object.
class Handle {
 public:
  explicit Handle(int descriptor = -1) : descriptor_(descriptor) {}
  Handle(Handle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Handle();

  int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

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
bool describe(const Handle& file, struct stat& status);
/// In no order, without `.` and `..`.
std::optional<std::vector<FolderItem>> read_folder(const std::string& directory);

unsigned usable_cores();

/// What a program prints; nothing when it is missing or fails. Each of `environment` is NAME=VALUE
/// to set a variable, or NAME to unset it.
std::optional<std::string> output_of(std::vector<std::string> command,
                                     std::vector<std::string> environment);

}  // namespace rewright::tree
