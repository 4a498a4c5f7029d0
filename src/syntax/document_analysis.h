#pragma once

#include <optional>

#include "rewright/syntax/notebook.h"
#include "syntax/lexer.h"

namespace rewright::syntax {

/// What a document has found out about itself so far.
struct Document::Analysis {
  Lexed lexed;
  bool has_comment_samples = false;
  bool has_markup = false;
  std::optional<ScopeMap> scopes;
  std::optional<Notebook> notebook;
  /// The comment or string that markup_at() read last.
  Span passage;
  Markup passage_markup;
};

}  // namespace rewright::syntax
