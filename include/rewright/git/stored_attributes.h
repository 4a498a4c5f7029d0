#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "rewright/git/objects.h"

namespace rewright::git {

/// The attributes that a tree's own .gitattributes files give. Before 2.40, `git check-attr` cannot
/// read a tree, so it is shown a folder with copies of those files. Threads may share it.
class StoredAttributes {
 public:
  StoredAttributes(Objects& objects, Id tree) : objects_(objects), tree_(std::move(tree)) {}

  FileAttributes of(const std::string& path);

 private:
  void copy_file_of(std::string_view folder);

  Objects& objects_;
  Id tree_;
  std::mutex mutex_;
  std::set<std::string, std::less<>> copied_folders_;
  std::optional<os::Scratch> copies_;
  WorkTree stand_in_;
  Attributes attributes_{stand_in_};
};

}  // namespace rewright::git
