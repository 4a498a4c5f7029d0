#pragma once

#include <string>
#include <vector>

#include "lang/moves/moved_tree.h"
#include "rewright/syntax/document.h"

namespace rewright::lang::rust {

bool is_cargo_manifest(std::string_view path);

/// The kind of target that Cargo takes a file for without being told, such as `bin`; or empty.
std::string_view target_at(const FileSystem& tree, std::string_view file);
/// The files of a package that lie where Cargo looks for a crate, but for its library.
std::vector<std::string> implied_roots_in(const finder::TreeView& tree, std::string_view package);

/// A string of a `Cargo.toml`.
struct Setting {
  std::string table;  ///< Such as `package` or `bin`.
  std::string key;    ///< The nearest before it, also in an inline table.
  Span value;
  size_t header = 0;  ///< Where its table starts, which tells one `[[bin]]` from the next.

  bool is_path() const;
};

std::vector<Setting> settings_in(const syntax::Document& manifest);

/// A `[[bin]]` or its like that has no `path`, so that Cargo finds its root by its name.
struct NamedTarget {
  Span name;
  std::vector<std::string> places;  ///< Where Cargo looks, from the manifest's folder.
};

std::vector<NamedTarget> targets_without_path(const syntax::Document& manifest,
                                              const std::vector<Setting>& settings);

}  // namespace rewright::lang::rust
