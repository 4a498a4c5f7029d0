#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/markup.h"

namespace rewright::syntax {

/// A start or end tag of HTML or XML, or a declaration.
struct Tag {
  struct Attribute {
    Span name;
    Span value;   ///< Without its quotes.
    Span quoted;  ///< With them. Empty when it has none.
  };

  std::string name;  ///< In lower case. Empty for an end tag or a declaration.
  Span span;
  std::vector<Attribute> attributes;
  bool is_self_closing = false;

  /// Whether content and an end tag follow, and its name is among `names`.
  bool opens(std::string_view names) const;
};

/// The tag whose `<` is at `offset`. One that is never closed ends before the next `<`.
Tag tag_at(std::string_view text, size_t offset);

/// Where the end tag of that name starts, or the size of the text.
size_t find_end_tag(std::string_view text, size_t offset, std::string_view name);

/// Adds the URLs and the id among a tag's attributes.
void add_tag_links(std::string_view text, const Tag& tag, Markup& markup);

/// The language that a tag names, as in `class="language-c"`, or null.
const Language* language_of_tag(std::string_view tag);

}  // namespace rewright::syntax
