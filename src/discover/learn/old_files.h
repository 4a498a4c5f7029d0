#pragma once

#include <vector>

#include "discover/learn/excerpt.h"
#include "rewright/tree/tree.h"

namespace rewright::discover::learning {

/// The diff's old text: each file whole where the tree or its repository has it, else its hunks.
std::vector<Excerpt> excerpts_of(const std::vector<FilePatch>& files, const tree::Tree* tree);

/// Whether the content is what the patch starts from.
bool is_still_to_edit(const FilePatch& file, std::string_view content);

}  // namespace rewright::discover::learning
