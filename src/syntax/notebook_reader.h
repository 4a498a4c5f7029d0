#pragma once

#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/syntax/notebook.h"

namespace rewright::syntax {

/// `regions` are the strings of the JSON, as the lexer finds them.
Notebook read_notebook(std::string_view json, const std::vector<Region>& regions);

}  // namespace rewright::syntax
