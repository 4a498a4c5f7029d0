#pragma once

#include <cstdint>
#include <string_view>

#include "mend/layout/passage.h"
#include "rewright/text/word_list.h"

// What a line of docs is, judged by itself. Each function takes the line's text without its
// comment marker, its indentation and its trailing blanks.
namespace rewright::mend {

/// What opens a line and is no part of its sentence.
struct Marker {
  enum class Kind : uint8_t {
    none,
    bullet,     ///< `-` or `1.`
    label,      ///< `Note:` or `size (int):`
    tag,        ///< `@param size` or `@size:`
    field,      ///< `:param size:`, or Markdown's `[^1]:`
    directive,  ///< `.. note::` or `.. [1]`
  };

  Kind kind = Kind::none;
  size_t size = 0;  ///< With the blanks after it.
};

Marker marker_of(std::string_view text, Dialect dialect);

/// Only punctuation: an underline, a border, a separator.
bool is_rule(std::string_view text);
/// A heading, a table row or other markup that ends with its line.
bool is_line_markup(std::string_view text, Dialect dialect);
/// Whether `word` is still a plain word at the start of a line.
bool may_start_line(std::string_view word, Dialect dialect);

/// The name in `.. name::`, or nothing.
std::string_view directive_name(std::string_view text);
using syntax::html_tag_name;
using syntax::is_html_block_tag;

}  // namespace rewright::mend
