#pragma once

// Code within a line or two. `text` ends where the paragraph does.

#include <optional>
#include <string_view>

#include "rewright/text/span.h"

namespace rewright::syntax {

struct CodeSpan {
  Span span;
  Span code;
};

/// The backticks at `offset`, and the next run of as many.
std::optional<CodeSpan> backtick_span_at(std::string_view text, size_t offset);
/// Whether the opener is an accident or a `quote', and its supposed closer opens something else.
bool is_stray(std::string_view text, const CodeSpan& found);

/// `{@code x}` or `{@link x}`
std::optional<CodeSpan> javadoc_span_at(std::string_view text, size_t offset);
/// `<code>x</code>`, `@code x @endcode` and their like.
std::optional<CodeSpan> element_span_at(std::string_view text, size_t offset);

}  // namespace rewright::syntax
