#pragma once

#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::rust {

/// Names with `::` between them. A `use` tree gives one for each leaf.
struct Path {
  std::vector<Span> names;
  /// The index of the first name after each `{` of a tree, in order.
  std::vector<size_t> branches;
  bool is_in_use = false;
  bool is_glob = false;  ///< A `*` follows the names.
  bool is_in_comment = false;
  bool is_global = false;          ///< It starts with `::`, and so with a crate.
  bool may_end_in_module = false;  ///< Though it is in code, as in `pub(in crate::a)`.
};

/// Those in code, and in documentation's links and examples. A lone name counts only in a `use`
/// or a link.
std::vector<Path> paths_in(const syntax::Document& file);

}  // namespace rewright::lang::rust
