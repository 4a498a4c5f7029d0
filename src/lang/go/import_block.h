#pragma once

#include <set>
#include <string>

#include "lang/imports/import_editor.h"

namespace rewright::lang::go {

/// Does to the runs of lines that hold one of `paths` what gofmt would: sorts them, and lines up
/// their comments.
void tidy_imports(ImportEditor& editor, const std::set<std::string>& paths);

/// Where a package's name stands before a dot. `item` may not know that name.
std::vector<Span> qualifiers_of(const FileImports& imports, const Imported& item,
                                std::string_view package_name);

}  // namespace rewright::lang::go
