#include "rewright/tree/file_system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <set>

#include "rewright/text/path.h"
#include "tree/attributes.h"
#include "tree/system_calls.h"

namespace rewright::tree {
namespace {

/// A sync of the whole file system also waits for other programs' writes, so a few paths are
/// better synced one by one.
constexpr size_t most_single_syncs = 12;

Status read_symlink(const SystemCalls& calls, const std::string& path, std::string& target,
                    Attributes* attributes) {
  const SystemCalls::Place place = calls.locate(path, "read");
  const Status status = status_of(calls, place, path);
  target.resize(PATH_MAX);
  target.resize(static_cast<size_t>(calls.require("readlinkat", "read", path, [&] {
    return readlinkat(place.parent.get(), place.name.c_str(), target.data(), target.size());
  })));
  if (attributes != nullptr) *attributes = {status.mode, status.owner, status.group, {}};
  return status;
}

FileSystem::Losses create_symlink(const SystemCalls& calls, const std::string& path,
                                  const std::string& target, const Attributes* attributes) {
  const SystemCalls::Place place = calls.locate(path, "create");
  calls.require("symlinkat", "create", path,
                [&] { return symlinkat(target.c_str(), place.parent.get(), place.name.c_str()); });
  return attributes != nullptr ? set_symlink_owner(calls, place, path, *attributes)
                               : FileSystem::Losses();
}

/// False when one of them cannot be opened, as a symlink cannot.
bool sync_each(const SystemCalls& calls, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const Handle file = calls.try_open(path, O_RDONLY | O_NONBLOCK);
    if (!file && errno == ENOENT) continue;
    if (!file) return false;
    // Some file systems cannot sync a directory.
    if (calls.attempt("fsync", path, [&] { return fsync(file.get()); }) < 0 && errno != EINVAL) {
      calls.raise("sync", path);
    }
  }
  return true;
}

void sync_file_systems(const SystemCalls& calls, const std::vector<std::string>& directories) {
  std::set<uint64_t> devices;
  for (const std::string& path : directories) {
    Handle directory = calls.try_open(path, O_RDONLY | O_DIRECTORY);
    if (!directory && was_missing()) continue;
    if (!directory && errno != EACCES) calls.raise("sync", path);
    const int inside = directory ? directory.get() : calls.top();
    if (devices.insert(status_of(calls, inside, path).device).second) {
      calls.require("syncfs", "sync", path, [&] { return syncfs(inside); });
    }
  }
}

FileSystem::Losses write_new_file(const SystemCalls& calls, const std::string& path,
                                  std::string_view content, unsigned mode,
                                  const Attributes* attributes) {
  const Handle file = calls.open(path, O_WRONLY | O_CREAT | O_EXCL, "create", mode);
  while (!content.empty()) {
    content.remove_prefix(static_cast<size_t>(calls.require("write", "write", path, [&] {
      return write(file.get(), content.data(), content.size());
    })));
  }
  FileSystem::Losses losses;
  if (attributes != nullptr) losses = set_attributes(calls, file.get(), path, *attributes);
  // Only a hint: the disk works while more files are made, and the sync finds less left to do.
  sync_file_range(file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  // A network file system reports a failed write at the first close.
  calls.require("close", "write", path, [&] {
    const int copy = dup(file.get());
    return copy < 0 ? copy : close(copy);
  });
  return losses;
}

}  // namespace

FileSystem::FileSystem(const std::string& directory, std::string shown_as, CallHook hook)
    : calls_(std::make_unique<SystemCalls>(directory, std::move(shown_as), std::move(hook))) {}

FileSystem::~FileSystem() = default;

void FileSystem::make_private_directories(const std::string& path, const CallHook& hook) {
  if (path.size() <= 1 || access(path.c_str(), F_OK) == 0) return;
  const std::string parent(parent_path(path));
  make_private_directories(parent, hook);
  const SystemCalls calls(parent, parent, hook);
  const std::string name(file_name(path));
  if (calls.attempt("mkdirat", name, [&] { return mkdirat(calls.top(), name.c_str(), 0700); }) <
          0 &&
      errno != EEXIST) {
    calls.raise("create", name);
  }
  sync_each(calls, {""});
}

void FileSystem::lock(const std::function<void()>& before_waiting) const {
  const int top = calls_->top();
  if (calls_->attempt("flock", "", [&] { return flock(top, LOCK_EX | LOCK_NB); }) == 0) return;
  if (errno != EWOULDBLOCK) calls_->raise("lock", "");
  before_waiting();
  calls_->require("flock", "lock", "", [&] { return flock(top, LOCK_EX); });
}

Status FileSystem::status(const std::string& path) const {
  return status_of(*calls_, calls_->try_locate(path), path);
}

std::vector<std::string> FileSystem::list(const std::string& directory) const {
  const Handle opened = calls_->open(directory, O_RDONLY | O_DIRECTORY, "list");
  std::vector<std::string> names;
  alignas(dirent64) std::array<char, 16384> buffer;
  while (const ssize_t size = calls_->require("getdents64", "list", directory, [&] {
    return getdents64(opened.get(), buffer.data(), buffer.size() - sizeof(dirent64));
  })) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + at);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

Attributes FileSystem::directory_attributes(const std::string& directory) const {
  const Handle opened = calls_->open(directory, O_RDONLY | O_DIRECTORY, "examine");
  return attributes_of(*calls_, opened.get(), directory,
                       status_of(*calls_, opened.get(), directory));
}

Status FileSystem::read(const std::string& path, Kind kind, std::string& content,
                        Attributes* attributes) const {
  if (kind == Kind::symlink) return read_symlink(*calls_, path, content, attributes);
  const Handle file = calls_->open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY, "read");
  const Status status = status_of(*calls_, file.get(), path);
  if (status.kind != Kind::file) {
    errno = EINVAL;
    calls_->raise("read", path);
  }
  content.resize(status.size);
  for (size_t filled = 0; filled < content.size();) {
    const ssize_t count = calls_->require("read", "read", path, [&] {
      return ::read(file.get(), content.data() + filled, content.size() - filled);
    });
    filled += static_cast<size_t>(count);
    if (count == 0) content.resize(filled);
  }
  if (attributes != nullptr) *attributes = attributes_of(*calls_, file.get(), path, status);
  return status;
}

FileSystem::Losses FileSystem::create(const std::string& path, Kind kind, std::string_view content,
                                      const Attributes* attributes) const {
  if (kind == Kind::symlink) return create_symlink(*calls_, path, std::string(content), attributes);
  return write_new_file(*calls_, path, content, 0600, attributes);
}

void FileSystem::create_ordinary(const std::string& path, std::string_view content) const {
  write_new_file(*calls_, path, content, 0666, nullptr);
}

FileSystem::Losses FileSystem::make_directory(const std::string& path,
                                              const std::optional<Attributes>& attributes) const {
  const SystemCalls::Place place = calls_->locate(path, "create");
  const int result = calls_->attempt("mkdirat", path, [&] {
    return mkdirat(place.parent.get(), place.name.c_str(), attributes ? 0700 : 0777);
  });
  if (result < 0 && errno != EEXIST) calls_->raise("create", path);
  const Handle directory = calls_->open(path, O_RDONLY | O_DIRECTORY, "create");
  return attributes ? set_attributes(*calls_, directory.get(), path, *attributes) : Losses();
}

bool FileSystem::link(const std::string& from, const std::string& to) const {
  const SystemCalls::Place source = calls_->locate(from, "link");
  const SystemCalls::Place target = calls_->locate(to, "link");
  const int result = calls_->attempt("linkat", from, [&] {
    return linkat(source.parent.get(), source.name.c_str(), target.parent.get(),
                  target.name.c_str(), 0);
  });
  if (result < 0 && errno != EPERM && errno != EMLINK && errno != ENOTSUP && errno != ENOSYS) {
    calls_->raise("link", from);
  }
  return result == 0;
}

void FileSystem::rename(const std::string& from, const std::string& to, Occupied occupied) const {
  const SystemCalls::Place source = calls_->locate(from, "rename");
  const SystemCalls::Place target = calls_->locate(to, "create");
  const auto rename_with = [&](unsigned flags) {
    return calls_->attempt("renameat2", to, [&] {
      return renameat2(source.parent.get(), source.name.c_str(), target.parent.get(),
                       target.name.c_str(), flags);
    });
  };
  int result = rename_with(occupied == Occupied::refuse ? RENAME_NOREPLACE : 0);
  // Not every file system knows the flag.
  if (result < 0 && occupied == Occupied::refuse && (errno == EINVAL || errno == ENOSYS)) {
    if (status_of(*calls_, target, to).exists()) {
      errno = EEXIST;
    } else {
      result = rename_with(0);
    }
  }
  if (result < 0) calls_->raise("create", to);
}

void FileSystem::remove(const std::string& path) const {
  const SystemCalls::Place place = calls_->try_locate(path);
  const bool removed = place.parent && calls_->attempt("unlinkat", path, [&] {
    return unlinkat(place.parent.get(), place.name.c_str(), 0);
  }) == 0;
  if (removed || was_missing()) return;
  // A read-only file system refuses even when there is nothing to remove.
  if (errno == EROFS && !status(path).exists()) return;
  calls_->raise("remove", path);
}

bool FileSystem::remove_directory(const std::string& path) const {
  const SystemCalls::Place place = calls_->try_locate(path);
  const bool removed = place.parent && calls_->attempt("unlinkat", path, [&] {
    return unlinkat(place.parent.get(), place.name.c_str(), AT_REMOVEDIR);
  }) == 0;
  if (removed || was_missing()) return true;
  if (errno != ENOTEMPTY && errno != EEXIST) calls_->raise("remove", path);
  return false;
}

void FileSystem::sync(const std::vector<std::string>& files,
                      const std::vector<std::string>& directories) const {
  if (files.size() + directories.size() > most_single_syncs || !sync_each(*calls_, files) ||
      !sync_each(*calls_, directories)) {
    sync_file_systems(*calls_, directories);
  }
}

}  // namespace rewright::tree
