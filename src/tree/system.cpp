#include "tree/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "tree/platform.h"

namespace rewright::tree {
namespace {

Kind kind_of_item(DIR* folder, const dirent& item) {
  if (item.d_type == DT_REG) return Kind::file;
  if (item.d_type == DT_DIR) return Kind::directory;
  struct stat status {};
  if (fstatat(dirfd(folder), item.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return Kind::missing;
  return kind_of_mode(status.st_mode);
}

}  // namespace

std::string last_system_error() { return std::generic_category().message(errno); }

bool was_missing() { return errno == ENOENT || errno == ENOTDIR || errno == ELOOP; }

Kind kind_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return Kind::file;
  if (S_ISDIR(mode)) return Kind::directory;
  return S_ISLNK(mode) ? Kind::symlink : Kind::other;
}

Kind kind_at(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? kind_of_mode(status.st_mode) : Kind::missing;
}

std::optional<std::string> real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
  if (!resolved) return std::nullopt;
  return resolved.get();
}

Handle open_for_lookup(const std::string& directory) {
  return Handle(open(directory.c_str(), platform::lookup_flag | O_DIRECTORY | O_CLOEXEC));
}

Handle open_for_reading(int directory, const char* name, bool follow_symlink) {
  constexpr int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  return Handle(openat(directory, name, follow_symlink ? flags : flags | O_NOFOLLOW));
}

std::optional<std::vector<FolderItem>> read_folder(const std::string& directory) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(directory.c_str()), closedir);
  if (!folder) return std::nullopt;
  std::vector<FolderItem> items;
  for (;;) {
    errno = 0;
    const dirent* item = readdir(folder.get());
    if (item == nullptr) break;
    const std::string_view name = item->d_name;
    if (name == "." || name == "..") continue;
    items.push_back({std::string(name), kind_of_item(folder.get(), *item)});
  }
  if (errno != 0) return std::nullopt;
  return items;
}

}  // namespace rewright::tree
