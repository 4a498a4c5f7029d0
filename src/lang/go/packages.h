#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/moves/moved_tree.h"

namespace rewright::lang::go {

/// The import paths of a tree's folders, by its `go.mod` files. Threads share it.
class Modules {
 public:
  struct Module {
    std::string folder;
    std::string path;  ///< Empty for the standard library.
    bool is_named = false;
    bool is_damaged = false;
  };

  /// `tree` outlives this.
  explicit Modules(const FileSystem& tree) : tree_(tree) {}

  /// The nearest at or above a folder, or null.
  const Module* module_of(std::string_view folder) const;
  /// Empty when no `go.mod` gives it one.
  std::string import_path_of(std::string_view folder) const;
  /// More than one only where modules have the same path.
  std::vector<std::string> folders_of(std::string_view import_path) const;
  std::optional<std::string> folder_of(std::string_view import_path) const;

  /// All but those of test data and vendored code.
  const std::vector<const Module*>& all() const;

 private:
  const FileSystem& tree_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::optional<Module>, std::less<>> modules_;
  mutable std::once_flag listed_;
  mutable std::vector<const Module*> all_;
};

/// Whether the go command takes the file for a part of a package.
bool is_source(std::string_view path);
/// The Go files of one folder.
std::vector<std::string_view> sources_in(const finder::TreeView& tree, std::string_view folder);
/// What the package in a folder is called. Empty when there is none.
std::string package_name_in(const finder::TreeView& tree, std::string_view folder);
/// Whether a file of that package declares `name` for all of it.
bool package_declares(const finder::TreeView& tree, std::string_view folder,
                      std::string_view package, std::string_view name);

}  // namespace rewright::lang::go
