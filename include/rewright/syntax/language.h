#pragma once

#include <string_view>
#include <vector>

namespace rewright::syntax {

/// A row of the language table. Rows live for ever, so pointers compare.
struct Language;

/// The name that a transform's `languages` uses: "python", "cpp", "markdown", "rst", "text"...
std::string_view name_of(const Language& language);
std::vector<std::string_view> language_names();

/// By name or by a usual alias, as on a code fence. Null when unknown.
const Language* language_named(std::string_view name);
/// By file name, extension or shebang. Null when unknown.
const Language* language_of(std::string_view path, std::string_view text);

}  // namespace rewright::syntax
