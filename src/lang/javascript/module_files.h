#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/moves/moved_tree.h"

// What a specifier may leave out of a file's path, or write otherwise.
namespace rewright::lang::javascript {

/// The file that Node, TypeScript or a bundler finds at `path` for `importer`, and then its
/// declaration file, if it has one. For a package's folder that is its `package.json`. A `path`
/// that ends in `/` names a folder.
std::vector<std::string> files_at(const FileSystem& tree, std::string_view path,
                                  std::string_view importer);

/// The same question for a relative specifier.
bool leads_to_file(const FileSystem& tree, std::string_view importer, std::string_view specifier);

/// The path from the root that a relative specifier names, in the form that files_at() takes.
std::string path_named(std::string_view folder, std::string_view specifier);

/// The paths by which `new_file` may be named. The first are in the style in which `old_path` named
/// `old_file`.
std::vector<std::string> paths_for(const std::string& new_file, std::string_view old_path,
                                   std::string_view old_file);

/// Where Jest and Vitest look for what stands in for a module.
std::string mock_of(std::string_view path);

/// The name of a file or folder up to its first dot, which every way to name it has in common.
std::string_view stem_of(std::string_view path);
/// Going by its name, whether it is or holds JavaScript or TypeScript.
bool may_hold_script(std::string_view path);

}  // namespace rewright::lang::javascript
