#pragma once

#include "rules/move/link_repair.h"

namespace rewright::rules::move {

/// What the moves do to a path that may start at the file's own directory. As no syntax vouches for
/// it, it is never rewritten.
Repair repair_loose_path(Span span, const syntax::Document& document, const Origin& own_directory,
                         const Relocation& relocation);

/// What a build file or an import may have for a file: `a.o` for `a.c`, and `/a` for `a.js`.
std::vector<std::string> derived_names(std::string_view name);

/// The finding for words that may lead to `target`, which moves.
Repair may_mean(std::string_view way, std::string_view target, const Relocation& relocation);

bool is_in_docs(const syntax::Document& document, size_t offset);

}  // namespace rewright::rules::move
