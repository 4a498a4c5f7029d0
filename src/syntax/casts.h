#pragma once

// Only declarations tell whether C's `(a) - b` is a cast, and those are mostly in other files.

#include <optional>
#include <string_view>
#include <unordered_map>

#include "syntax/bridges.h"

namespace rewright::syntax {

/// Whether a file uses each of its names as a type or as a value. It is read when first asked.
class NameUses {
 public:
  struct Use {
    bool as_type = false;
    bool as_value = false;
  };

  /// `document` outlives this.
  explicit NameUses(const Document& document) : document_(document) {}

  Use of(std::string_view name);

 private:
  void read();

  const Document& document_;
  std::optional<std::unordered_map<std::string_view, Use>> uses_;
};

/// Leaves the grammar one way to read each `(a) - b`, by the name, its uses and the spacing.
void settle_casts(Bridge& bridge, NameUses& uses);

}  // namespace rewright::syntax
