#pragma once

#include "syntax/lexer.h"
#include "syntax/markup/html_tags.h"

namespace rewright::syntax {

/// Reads the tag whose `<` is at the position; its quoted attribute values are strings.
Tag read_tag(Lexer& lexer);
/// After a `<script>` or `<style>` tag, reads the element's content in its own language.
void read_embedded_code(Lexer& lexer, const Tag& tag);

}  // namespace rewright::syntax
