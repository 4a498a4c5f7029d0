#pragma once

#include "rewright/match/template.h"

namespace rewright::match {

using Filter = std::function<Expansion(std::string_view)>;

/// Reads `upper`, `add(1)` and the like. Throws SyntaxError at `offset`.
Filter make_filter(std::string_view call, const Tables& tables, size_t offset);

}  // namespace rewright::match
