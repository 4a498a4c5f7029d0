#pragma once

#include <string>

#include "syntax/lexer.h"

namespace rewright::syntax {

struct Tag {
  std::string name;  ///< In lower case; empty for an end tag or a declaration.
  Span span;
};

/// Reads the tag whose `<` is at the position; its quoted attribute values are strings.
Tag read_tag(Lexer& lexer);
/// After a `<script>` or `<style>` tag, reads the element's content in its own language.
void read_embedded_code(Lexer& lexer, const Tag& tag);
/// The language that a tag names, as in `class="language-c"`, or null.
const Language* language_of_tag(std::string_view tag);

}  // namespace rewright::syntax
