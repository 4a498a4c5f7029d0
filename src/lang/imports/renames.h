#pragma once

#include <vector>

#include "rewright/lang/module_system.h"

namespace rewright::lang {

/// For a language that makes the pairs of a `symbol` rule one after the other. Throws Error when
/// one's result would be another's start, or two would get the same name.
void require_independent(const std::vector<SymbolRename>& renames);

/// Whether it has several words, as `castDraft`, and so is no word of a sentence.
bool is_compound(std::string_view name);

bool is_page(const syntax::Document& file);
/// Where a page of docs has `name` as a word, and not after a dot. None for any other file.
std::vector<Span> mentions_in_page(const syntax::Document& page, std::string_view name);
/// The finding for the first of these.
std::string page_finding(std::string_view name, size_t mentions);

}  // namespace rewright::lang
