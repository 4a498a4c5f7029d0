#pragma once

#include <string>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::mend {

/// False when the edits cannot break the file, as with a name for a name. It lexes nothing.
bool may_break_syntax(const syntax::Document& before, const EditSet& edits);

struct SyntaxBreak {
  size_t edit = 0;      ///< An index into the edits.
  std::string problem;  ///< Such as "this ends the comment early".
};

/// The edits that give the file a syntax error which it did not have, or make a comment or string
/// end where they did not mean it to, in order. The others can be made without them.
/// `after` is `before` with all of the edits.
std::vector<SyntaxBreak> syntax_breaks(const syntax::Document& before, const EditSet& edits,
                                       const syntax::Document& after);

}  // namespace rewright::mend
