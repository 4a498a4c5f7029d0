#pragma once

// What a line of reStructuredText can start, judged by itself or with its neighbours.

#include <optional>
#include <string_view>

#include "syntax/markup/doc_lines.h"

namespace rewright::syntax {

/// `.. name:: argument`, with the `|name|` of a substitution before it, if there is one.
struct DirectiveLine {
  Span substitution;
  Span name;
  Span argument;
};
std::optional<DirectiveLine> directive_on(std::string_view text, Span words);

/// The size of the bullet, number, field name or footnote label after which a block may start on
/// the same line, with the space after it; else 0.
size_t block_marker_size(std::string_view words);

/// Whether the line opens a comment: `..` and then no label, footnote, substitution or directive.
bool opens_rst_comment(std::string_view words);

/// Adds the target `.. _name: url` or `__ url` that `lines` hold. False when they hold none.
bool read_target(std::string_view text, Span first_line, DocLines below, Markup& markup);

/// The title whose first line, which may be its overline, is at `index`. Its `plain` is not set.
std::optional<Heading> title_at(std::string_view text, DocLines lines, size_t index);

}  // namespace rewright::syntax
