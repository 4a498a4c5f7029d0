#include "tree/attributes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tree/platform.h"

namespace rewright::tree {
namespace {

using Extended = std::map<std::string, std::string>;

constexpr std::string_view reading_attributes = "read the attributes of";
constexpr std::string_view setting_attributes = "set the attributes of";

uint64_t in_nanoseconds(const timespec& time) {
  return static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + static_cast<uint64_t>(time.tv_nsec);
}

Status to_status(const struct stat& raw) {
  return {.kind = kind_of_mode(raw.st_mode),
          .mode = static_cast<uint32_t>(raw.st_mode & 07777),
          .owner = raw.st_uid,
          .group = raw.st_gid,
          .device = static_cast<uint64_t>(raw.st_dev),
          .inode = raw.st_ino,
          .links = raw.st_nlink,
          .size = static_cast<uint64_t>(raw.st_size),
          .modified = in_nanoseconds(platform::modification_time(raw)),
          .changed = in_nanoseconds(platform::change_time(raw))};
}

/// The result of a call that gives its size when it has no buffer.
template <typename Call>
std::string sized_result(const SystemCalls& calls, std::string_view name, const std::string& path,
                         Call call) {
  std::string bytes;
  ssize_t size = calls.attempt(name, path, [&] { return call(nullptr, 0); });
  if (size > 0) {
    bytes.resize(static_cast<size_t>(size));
    size = calls.attempt(name, path, [&] { return call(bytes.data(), bytes.size()); });
  }
  if (size < 0 && errno != ENOTSUP) calls.raise(reading_attributes, path);
  bytes.resize(size < 0 ? 0 : static_cast<size_t>(size));
  return bytes;
}

Extended extended_attributes(const SystemCalls& calls, int file, const std::string& path) {
  const std::string names = sized_result(calls, "flistxattr", path, [&](char* out, size_t size) {
    return platform::list_attributes(file, out, size);
  });
  Extended found;
  for (size_t at = 0; at < names.size();) {
    const std::string name = names.c_str() + at;
    at += name.size() + 1;
    // The kernel derives these from the content and the inode, so a copy would be wrong.
    if (name == "security.ima" || name == "security.evm") continue;
    found[name] = sized_result(calls, "fgetxattr", path, [&](char* out, size_t size) {
      return platform::get_attribute(file, name.c_str(), out, size);
    });
  }
  return found;
}

/// Sets attributes one by one, and notes those that it is not allowed to.
class AttributeSetter {
 public:
  AttributeSetter(const SystemCalls& calls, const std::string& path) : calls_(calls), path_(path) {}

  template <typename Call>
  void set(std::string_view call_name, std::string what, Call call) {
    if (calls_.attempt(call_name, path_, call) >= 0) return;
    if (errno != EPERM && errno != EACCES && errno != EINVAL && errno != ENOTSUP) {
      calls_.raise(setting_attributes, path_);
    }
    losses.push_back(std::move(what));
  }

  /// Apart, since a user may be allowed the group though not the owner.
  template <typename Chown>
  void set_owner(const Status& now, const Attributes& wanted, Chown chown) {
    constexpr auto same = static_cast<uint32_t>(-1);
    if (now.group != wanted.group) set("chown", "group", [&] { return chown(same, wanted.group); });
    if (now.owner != wanted.owner) set("chown", "owner", [&] { return chown(wanted.owner, same); });
  }

  void set_extended(int file, const Extended& wanted) {
    // A new file may have inherited an ACL or a label from its directory.
    const Extended inherited = extended_attributes(calls_, file, path_);
    for (const auto& entry : inherited) {
      if (wanted.contains(entry.first) || entry.first.starts_with("security.")) continue;
      set("fremovexattr", "attribute " + entry.first,
          [&] { return platform::remove_attribute(file, entry.first.c_str()); });
    }
    // Backwards, so that user.* is set before an ACL (system.*) can take write access away.
    for (auto entry = wanted.end(); entry != wanted.begin();) {
      --entry;
      const auto had = inherited.find(entry->first);
      if (had != inherited.end() && had->second == entry->second) continue;
      set("fsetxattr", "attribute " + entry->first, [&] {
        return platform::set_attribute(file, entry->first.c_str(), entry->second.data(),
                                       entry->second.size());
      });
    }
  }

  FileSystem::Losses losses;

 private:
  const SystemCalls& calls_;
  const std::string& path_;
};

}  // namespace

Status status_of(const SystemCalls& calls, int file, const std::string& path) {
  struct stat raw {};
  calls.require("fstat", "examine", path, [&] { return fstat(file, &raw); });
  return to_status(raw);
}

Status status_of(const SystemCalls& calls, const SystemCalls::Place& place,
                 const std::string& path) {
  struct stat raw {};
  if (place.parent && calls.attempt("fstatat", path, [&] {
        return fstatat(place.parent.get(), place.name.c_str(), &raw, AT_SYMLINK_NOFOLLOW);
      }) == 0) {
    return to_status(raw);
  }
  if (!was_missing()) calls.raise("examine", path);
  return {};
}

Attributes attributes_of(const SystemCalls& calls, int file, const std::string& path,
                         const Status& status) {
  return {status.mode, status.owner, status.group, extended_attributes(calls, file, path)};
}

FileSystem::Losses set_attributes(const SystemCalls& calls, int file, const std::string& path,
                                  const Attributes& wanted) {
  const Status now = status_of(calls, file, path);
  AttributeSetter setter(calls, path);
  // A change of owner clears capabilities and set-id bits, so it comes first.
  setter.set_owner(now, wanted,
                   [&](uid_t owner, gid_t group) { return fchown(file, owner, group); });
  // Such a bit must not come to stand for someone else.
  const uint32_t mode = setter.losses.empty() ? wanted.mode : wanted.mode & ~(S_ISUID | S_ISGID);
  setter.set_extended(file, wanted.extended);
  if (mode != now.mode || !wanted.extended.empty()) {
    setter.set("fchmod", "mode", [&] { return fchmod(file, mode); });
  }
  return std::move(setter.losses);
}

FileSystem::Losses set_symlink_owner(const SystemCalls& calls, const SystemCalls::Place& place,
                                     const std::string& path, const Attributes& wanted) {
  AttributeSetter setter(calls, path);
  setter.set_owner(status_of(calls, place, path), wanted, [&](uid_t owner, gid_t group) {
    return fchownat(place.parent.get(), place.name.c_str(), owner, group, AT_SYMLINK_NOFOLLOW);
  });
  return std::move(setter.losses);
}

}  // namespace rewright::tree
