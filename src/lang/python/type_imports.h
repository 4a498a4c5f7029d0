#pragma once

#include <optional>

// Imports under `if TYPE_CHECKING:`, which never run and so close no cycle.

#include "lang/imports/import_editor.h"

namespace rewright::lang::python {

/// Puts it in the module's block of them, which is made if need be. Gives the import
/// whose name is taken, if that stops it.
std::optional<Imported> add_type_import(ImportEditor& editor, const Imported& wanted);

/// Removes one that nothing uses any more, with its block if that is left empty.
void prune_type_import(ImportEditor& editor, const Imported& item);

}  // namespace rewright::lang::python
