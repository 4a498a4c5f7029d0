#pragma once

#include <memory>

#include "rewright/lang/file_imports.h"

namespace rewright::lang::python {

/// Null when the code does not parse.
std::unique_ptr<FileImports> read_import_statements(const syntax::Document& document,
                                                    const ImportContext& context);

}  // namespace rewright::lang::python
