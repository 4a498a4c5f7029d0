#pragma once

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rewright/commit/commit.h"
#include "testing/sandbox.h"
#include "tree/platform.h"

// What this part's tests share: a tree, changes to it, and a view of it that misses nothing.
namespace rewright::commit {

using Changes = std::vector<plan::Change>;
/// Path to a description: kind, mode, owner, extended attributes and content.
using Picture = std::map<std::string, std::string>;

inline std::string extended_attribute(const std::string& path, const char* name) {
  if (!tree::platform::keeps_attributes) return "";
  std::array<char, 256> value{};
  const ssize_t size = lgetxattr(path.c_str(), name, value.data(), value.size());
  return size < 0 ? "" : std::string(value.data(), static_cast<size_t>(size));
}

/// A root outside git. Its journal is where the real program looks when the sandbox runs it.
struct Bench : testing::Sandbox {
  Bench(std::initializer_list<testing::Files::value_type> files) : Sandbox(files) {
    options.state_home = std::filesystem::path(scratch()).replace_filename("state");
  }

  std::string at(const std::string& path) const { return root() + "/" + path; }

  /// Replaces every `old` with `fresh`, and moves the file if `new_path` is given.
  plan::Change edit(const std::string& path, const std::string& new_path = "",
                    std::string_view old = "old", const std::string& fresh = "newer") const {
    plan::Change change{path, new_path.empty() ? path : new_path};
    const std::string content = read(path);
    change.before = tree::fingerprint(content);
    for (size_t found = content.find(old); found != std::string::npos;
         found = content.find(old, found + old.size())) {
      change.edits.add({found, found + old.size()}, fresh);
    }
    return change;
  }

  static plan::Change create(const std::string& path, const std::string& content) {
    plan::Change change{.path = path, .new_path = path, .is_new = true};
    change.edits.add({}, content);
    return change;
  }

  static plan::Change move(const std::string& path, const std::string& new_path,
                           tree::Kind kind = tree::Kind::file) {
    return {path, new_path, kind};
  }

  plan::Change retarget(const std::string& path, const std::string& new_path,
                        const std::string& target) const {
    return {path,  new_path, tree::Kind::symlink, {}, {}, std::filesystem::read_symlink(at(path)),
            target};
  }

  Outcome apply(const Changes& changes) const { return Writer(where, options).apply(changes); }
  Outcome undo() const { return commit::undo(where, options); }

  unsigned mode(const std::string& path) const {
    return static_cast<unsigned>(std::filesystem::symlink_status(at(path)).permissions());
  }

  Picture picture() const {
    Picture found;
    for (const auto& item : std::filesystem::recursive_directory_iterator(root())) {
      struct stat status {};
      lstat(item.path().c_str(), &status);
      std::string content;
      if (S_ISREG(status.st_mode)) content = testing::read_file(item.path());
      if (S_ISLNK(status.st_mode)) content = std::filesystem::read_symlink(item.path());
      found[item.path().string().substr(root().size() + 1)] =
          fmt::format("{:o} {}:{} [{}{}] {}", status.st_mode, status.st_uid, status.st_gid,
                      extended_attribute(item.path(), "user.note"),
                      extended_attribute(item.path(), "system.posix_acl_access"), content);
    }
    return found;
  }

  /// The paths of the journal's files.
  std::vector<std::string> records() const {
    std::vector<std::string> paths;
    std::error_code none;
    for (const auto& item :
         std::filesystem::directory_iterator(options.state_home + "/rewright", none)) {
      paths.push_back(item.path());
    }
    return paths;
  }

  tree::Root where{root(), "", ""};
  Options options;
};

}  // namespace rewright::commit
