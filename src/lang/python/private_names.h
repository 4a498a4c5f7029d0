#pragma once

#include <string_view>

#include "lang/python/renames.h"

// Inside class `C`, Python reads every `__name` as `_C__name`.
namespace rewright::lang::python {

bool is_private(std::string_view name);

/// The name of the innermost class around `scope`. Empty outside every class.
std::string_view enclosing_class(const index::Module& module, Id scope);

/// Reports a use in `scope` that would not reach the new name, which is defined in the class `home`
/// or, when that is empty, in none.
void check_private_use(const Snippet& snippet, Span use, Id scope, std::string_view new_name,
                       std::string_view home);

/// Reports each `_C__name` in the document whose class or member is renamed.
void report_mangled_names(const Renames& renames, const syntax::Document& document,
                          Matches& matches);

}  // namespace rewright::lang::python
