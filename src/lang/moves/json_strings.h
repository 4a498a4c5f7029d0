#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::lang {

struct JsonString {
  std::vector<std::string> keys;  ///< Of the objects that it lies in, from the outermost.
  std::string value;
  Span span;           ///< Without its quotes.
  size_t element = 0;  ///< Which element of the outermost list holds it.

  /// The key at that depth, or nothing.
  std::string_view key(size_t depth) const {
    return depth < keys.size() ? keys[depth] : std::string_view();
  }
};

/// The string values of a manifest, in order.
struct JsonStrings {
  /// Takes comments and trailing commas, as `tsconfig.json` may have them.
  explicit JsonStrings(std::string_view text);

  std::vector<JsonString> all;
  std::optional<size_t> error;  ///< Where it stops being JSON. `all` has what came before.
};

}  // namespace rewright::lang
