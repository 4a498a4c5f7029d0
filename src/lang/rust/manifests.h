#pragma once

#include <string>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::rust {

bool is_cargo_manifest(std::string_view path);

/// A string of a `Cargo.toml`.
struct Setting {
  std::string table;  ///< Such as `package` or `bin`.
  std::string key;    ///< The nearest before it, also in an inline table.
  Span value;

  bool is_path() const;
};

std::vector<Setting> settings_in(const syntax::Document& manifest);

}  // namespace rewright::lang::rust
