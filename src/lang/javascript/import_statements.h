#pragma once

#include <memory>

#include "rewright/lang/file_imports.h"

namespace rewright::lang::javascript {

/// Reads `import` statements, and the top-level `const x = require("x")` that stands for one.
std::unique_ptr<FileImports> read_import_statements(const syntax::Document& document,
                                                    const ImportContext& context);

}  // namespace rewright::lang::javascript
