#pragma once

#include <string>
#include <vector>

#include "rewright/tree/tree.h"
#include "tree/filter.h"

namespace rewright::tree {

/// Lists what lies below `folders`, which are relative to the root. The entries of each come
/// sorted, one folder after the other. With `whole_root`, those that are excluded come too.
Listing walk(Filter& filter, const std::vector<std::string>& folders, Tree::Extent extent,
             unsigned threads);

}  // namespace rewright::tree
