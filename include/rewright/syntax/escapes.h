#pragma once

// Backslash escapes, as rules that match whole words or names must see them: `\n` parts two words,
// and its `n` belongs to neither.

#include "rewright/syntax/document.h"

namespace rewright::syntax {

/// Whether the letters start inside an escape.
bool starts_in_escape(const Document& document, Span letters);
/// Whether `offset` lies between the characters of one escape of JSON.
bool splits_json_escape(std::string_view json, size_t offset);
/// Whether an escape of a string ends at `offset`.
bool follows_string_escape(const Document& document, size_t offset);

}  // namespace rewright::syntax
