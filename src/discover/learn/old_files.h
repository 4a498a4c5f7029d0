#pragma once

#include <vector>

#include "discover/learn/excerpt.h"
#include "rewright/tree/tree.h"

namespace rewright::discover::learning {

/// The diff's old text: each file whole where the tree or its repository has it, else its hunks.
std::vector<Excerpt> excerpts_of(const std::vector<FilePatch>& files, const tree::Tree* tree);

}  // namespace rewright::discover::learning
