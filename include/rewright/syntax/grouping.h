#pragma once

// How operators group, where a language is stricter than its grammar.

#include <string_view>
#include <vector>

#include "rewright/syntax/node_kinds.h"

namespace rewright::syntax {

/// The nodes that the language would group otherwise or refuse without parentheses, such as
/// JavaScript's `-n ** 2`, or a Python expression that runs over the end of its line.
std::vector<Span> find_misgrouped(const Nodes& nodes);

/// Whether what follows the node changes its meaning, though the tree is the same as with
/// parentheses: `a?.b` before `.c`, or Rust's field `a.f` before `()`.
bool merges_with_suffix(const Nodes& nodes, NodeId id);

/// Whether the last mark of `left` and the first of `right` would be read as one token.
bool marks_fuse(std::string_view left, std::string_view right, const Language* language);

/// Whether the body of an `if` or a loop may be one statement without braces.
bool has_braceless_bodies(const Language* language);

}  // namespace rewright::syntax
