#pragma once

// What a line of Markdown can start, judged by itself. `words` are the line without its
// containers' marks and the white space around it.

#include <optional>
#include <string_view>

#include "rewright/text/span.h"

namespace rewright::syntax {

/// A run of three or more backticks, tildes or colons, and what follows it.
struct Fence {
  char mark = '`';
  size_t size = 0;
  std::string_view info;

  bool is_closed_by(std::string_view words) const;
  /// The `name` of an info string that starts with MyST's `{name}`.
  std::string_view directive() const;
};
std::optional<Fence> fence_in(std::string_view words);

/// The size of a list item's `-` or `1.`, or 0.
size_t list_marker_size(std::string_view words);
/// The size of a footnote's `[^1]:` or a definition's `:`, or 0. Their bodies are indented by four.
size_t definition_marker_size(std::string_view words);
/// MkDocs' `!!! note`, `??? tip` or `=== "Tab"`, whose bodies are indented by four.
bool opens_admonition(std::string_view words);

bool is_thematic_break(std::string_view words);
bool is_setext_underline(std::string_view words);
/// The text of a heading that starts with `#`, as a part of `words`.
std::optional<std::string_view> atx_heading_text(std::string_view words);
/// Takes `{#id}` off the end of a heading, and returns the id.
Span take_heading_id(std::string_view text, Span& heading);

/// What ends the comment, script or style that the line opens; empty when it opens none.
std::string_view raw_html_closer(std::string_view words);
bool opens_html_block(std::string_view words);
/// The name in MyST's `(name)=`, or empty.
std::string_view myst_label(std::string_view words);

}  // namespace rewright::syntax
