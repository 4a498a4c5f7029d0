#pragma once

#include <string_view>

namespace rewright::syntax {

/// Most files of the largest trees are. A test that is made of every file can ask this first, as it
/// costs a tenth of language_of().
inline bool is_named_as_c(std::string_view path) {
  return path.ends_with(".c") || path.ends_with(".h");
}

}  // namespace rewright::syntax
