#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/links.h"

namespace rewright::links {

/// A scalar of a YAML file that is no key.
struct Setting {
  std::string section;  ///< The top-level key above it.
  std::string key;      ///< The nearest key above it.
  std::string value;
  Span span;  ///< Without its quotes, anchor or tag; of a block scalar, its lines.
  Link::Quoting quoting = Link::Quoting::yaml_plain;
};

struct Settings {
  std::vector<Setting> all;
  /// Where the text stops being YAML. What stands before that is read.
  std::optional<size_t> error;
};

Settings read_yaml_settings(std::string_view text);

}  // namespace rewright::links
