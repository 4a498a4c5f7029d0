#pragma once

#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

/// False when no import statement touches `places`. It goes by the text alone.
bool may_hold_import(std::string_view text, const std::vector<Span>& places);

std::unique_ptr<ImportResolver> make_import_resolver(const TreeView& tree);

}  // namespace rewright::lang::python
