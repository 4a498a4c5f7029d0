#include "rewright/tree/file_system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <memory>
#include <set>

#include "rewright/text/path.h"
#include "tree/attributes.h"
#include "tree/platform.h"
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
  bool has_all = true;
  for (const std::string& path : paths) {
    const Handle file = calls.try_open(path, O_RDONLY | O_NONBLOCK);
    has_all &= file || errno == ENOENT;
    // Some file systems cannot sync a directory.
    if (file && calls.attempt("fsync", path, [&] { return fsync(file.get()); }) < 0 &&
        errno != EINVAL) {
      calls.raise("sync", path);
    }
  }
  return has_all;
}

void sync_file_systems(const SystemCalls& calls, const std::vector<std::string>& directories) {
  std::set<uint64_t> devices;
  for (const std::string& path : directories) {
    Handle directory = calls.try_open(path, O_RDONLY | O_DIRECTORY);
    if (!directory && was_missing()) continue;
    if (!directory && errno != EACCES) calls.raise("sync", path);
    const int inside = directory ? directory.get() : calls.top();
    if (devices.insert(status_of(calls, inside, path).device).second) {
      calls.require("syncfs", "sync", path, [&] { return platform::sync_file_system(inside); });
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
  platform::start_writing(file.get());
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
  Handle opened = calls_->open(directory, O_RDONLY | O_DIRECTORY, "list");
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(opened.get()), closedir);
  if (!folder) calls_->raise("list", directory);
  opened.release();
  std::vector<std::string> names;
  calls_->require("readdir", "list", directory, [&] {
    for (const dirent* entry = nullptr; errno = 0, (entry = readdir(folder.get())) != nullptr;) {
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
    }
    return errno == 0 ? 0 : -1;
  });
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
  const auto rename_with = [&](auto call) {
    return calls_->attempt("renameat2", to, [&] {
      return call(source.parent.get(), source.name.c_str(), target.parent.get(),
                  target.name.c_str());
    });
  };
  int result = occupied == Occupied::refuse ? rename_with(platform::rename_unless_taken)
                                            : rename_with(renameat);
  // Not every file system can refuse.
  if (result < 0 && occupied == Occupied::refuse && (errno == EINVAL || errno == ENOSYS)) {
    if (status_of(*calls_, target, to).exists()) {
      errno = EEXIST;
    } else {
      result = rename_with(renameat);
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
  const bool has_many = files.size() + directories.size() > most_single_syncs;
  if (has_many && platform::can_sync_file_system) return sync_file_systems(*calls_, directories);
  const bool has_files = sync_each(*calls_, files);
  if (!sync_each(*calls_, directories) || !has_files) sync_file_systems(*calls_, directories);
  if (platform::flush_drive(calls_->top()) < 0) calls_->raise("sync", "");
}

}  // namespace rewright::tree
