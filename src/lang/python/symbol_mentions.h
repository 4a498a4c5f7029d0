#pragma once

#include <vector>

#include "lang/python/migration.h"

namespace rewright::lang::python {

/// Carries the renames out where no parsed code reaches: in docs, strings and other languages.
/// `words` are the places to look at, of which the empty ones are done. `host` may be null.
void rewrite_mentions(const Migration& migration, const syntax::Document& document,
                      const Snippet* host, const std::vector<Snippet>& samples,
                      const NewNames& new_names, const std::vector<Span>& words, Matches& matches);

}  // namespace rewright::lang::python
