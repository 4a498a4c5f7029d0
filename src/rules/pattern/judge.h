#pragma once

#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

enum class Verdict : uint8_t { match, no_match, unparsed };

/// Has the tree judge a candidate whose holes at either end hold one token so far. A match gets its
/// excerpt, and those holes their whole operands.
Verdict judge(Found& found, const Tokens& tokens, syntax::Excerpts& excerpts);

/// Whether the match is only the end of something: `copy(a)` in `x.copy(a)`, or in a definition.
bool is_tail(const Found& found, const Tokens& tokens);

/// A match's place in its excerpt, with the `;` that makes a statement of it, if one does.
Span as_statement(const syntax::Nodes& nodes, Span local);

/// Whether the span is one or more statements of a block, with or without the last `;`.
bool is_statements(const syntax::Nodes& nodes, Span local);

/// Whether the span holds the name and the arguments of `new f(a)`, without the `new`.
bool is_after_new(const syntax::Nodes& nodes, Span local);

}  // namespace rewright::rules::pattern
