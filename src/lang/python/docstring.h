#pragma once

#include <vector>

#include "lang/python/index/name_set.h"
#include "rewright/syntax/document.h"

namespace rewright::lang::python {

/// Where a docstring means a parameter by one of `names`: in a Google, NumPy or Sphinx entry, or
/// in backticks. `body` and the result are spans of the document.
std::vector<Span> parameter_mentions(const syntax::Document& document, Span body,
                                     const index::NameSet& names);

}  // namespace rewright::lang::python
