#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/error.h"
#include "rewright/tree/call_hook.h"
#include "rewright/tree/tree.h"

namespace rewright::tree {

struct Status {
  Kind kind = Kind::missing;
  uint32_t mode = 0;  ///< Permission bits.
  uint32_t owner = 0;
  uint32_t group = 0;
  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t links = 0;
  uint64_t size = 0;
  uint64_t modified = 0;  ///< mtime, in nanoseconds.
  uint64_t changed = 0;   ///< ctime, in nanoseconds.

  bool exists() const { return kind != Kind::missing; }
  bool is_same_file(const Status& other) const {
    return exists() && other.exists() && device == other.device && inode == other.inode;
  }
};

/// What a replacement must take over from the original.
struct Attributes {
  uint32_t mode = 0;
  uint32_t owner = 0;
  uint32_t group = 0;
  std::map<std::string, std::string> extended;  ///< ACLs are among them.

  bool operator==(const Attributes&) const = default;
};

class SystemError : public Error {
 public:
  SystemError(std::string_view action, std::string_view path, int code);
  int code() const { return code_; }
  std::string reason() const;

 private:
  int code_;
};

class SystemCalls;

/// The only way that anything is written to a disk. Paths are normalised and relative to one
/// directory, and no symlink in them is followed, so nothing outside it can be reached.
/// Every failure is a SystemError. Threads may share it.
class FileSystem {
 public:
  enum class Occupied : bool { refuse, replace };
  /// What could not be carried over, such as "owner".
  using Losses = std::vector<std::string>;

  /// Messages show a path joined to `shown_as`.
  FileSystem(const std::string& directory, std::string shown_as, CallHook hook);
  ~FileSystem();

  /// Makes an absolute path and its missing parents, for this user alone.
  static void make_private_directories(const std::string& path, const CallHook& hook);

  /// Excludes other processes from locking the directory for as long as this object lives.
  void lock(const std::function<void()>& before_waiting) const;

  /// A path below a file or a symlink is missing.
  Status status(const std::string& path) const;
  /// The names in a directory, in no order.
  std::vector<std::string> list(const std::string& directory) const;
  Attributes directory_attributes(const std::string& directory) const;
  /// Reads a file's bytes or a symlink's target. The status is from before the read.
  Status read(const std::string& path, Kind kind, std::string& content,
              Attributes* attributes = nullptr) const;

  /// Creates a file or a symlink that does not exist. A file is for this user alone until it has
  /// its attributes, and stays so without any. After a failure a part of it may be left.
  Losses create(const std::string& path, Kind kind, std::string_view content,
                const Attributes* attributes = nullptr) const;
  /// The same for a file that replaces none. It gets the mode that the umask or its folder gives.
  void create_ordinary(const std::string& path, std::string_view content) const;
  /// Creates a directory unless there is one, then gives it the attributes.
  Losses make_directory(const std::string& path, const std::optional<Attributes>& attributes) const;
  /// False when the file system will not make this hard link.
  bool link(const std::string& from, const std::string& to) const;
  void rename(const std::string& from, const std::string& to, Occupied occupied) const;
  /// Removes a file or a symlink, if there is one.
  void remove(const std::string& path) const;
  /// False when there is a directory and it is not empty.
  bool remove_directory(const std::string& path) const;

  /// Makes the content of `files` and the names in `directories` survive a power cut. The files
  /// lie in those directories. However many there are, Linux waits for the disk only a few times.
  void sync(const std::vector<std::string>& files,
            const std::vector<std::string>& directories) const;

 private:
  std::unique_ptr<const SystemCalls> calls_;
};

}  // namespace rewright::tree
