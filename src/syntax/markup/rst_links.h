#pragma once

// reStructuredText's inline references. `text` ends where the paragraph does.

#include <string_view>

#include "rewright/syntax/markup.h"
#include "syntax/markup/code_spans.h"

namespace rewright::syntax {

/// The name of the role, with its domain, that stands before or after a span in backticks.
Span rst_role_of(std::string_view text, Span span);

/// Reads a span in single backticks as a role, a link or a target, if it is one.
void read_interpreted_text(std::string_view text, const CodeSpan& found, Markup& markup);

/// Adds where a link or a target leads: a URL, or with a final `_` another name.
void add_rst_destination(std::string_view text, Span destination, Markup& markup);

/// Reads `name_` or `[name]_`, whose underscore is at `offset`.
void read_simple_reference(std::string_view text, size_t offset, Markup& markup);

/// Reads `|name|`, which may start at `offset`. Returns where to go on.
size_t read_substitution(std::string_view text, size_t offset, Markup& markup);

}  // namespace rewright::syntax
