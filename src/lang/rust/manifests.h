#pragma once

#include <string>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::rust {

bool is_cargo_manifest(std::string_view path);

/// The kind of target that Cargo takes a file for without being told, such as `bin`; or empty. The
/// path starts at the package's folder.
std::string_view implied_target(std::string_view path);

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

std::vector<NamedTarget> targets_without_path(const syntax::Document& manifest);

}  // namespace rewright::lang::rust
