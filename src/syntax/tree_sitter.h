#pragma once

#include "rewright/syntax/tree.h"
#include "syntax/grammar.h"

// The one place that calls tree-sitter. `parser` is never Parser::none.
namespace rewright::syntax::tree_sitter {

const NodeNames& names_in(Parser parser);
/// Throws std::bad_alloc when memory runs out.
Tree parse(std::string_view text, Parser parser, OnError on_error);

}  // namespace rewright::syntax::tree_sitter
