#pragma once

#include <vector>

#include "rewright/links/links.h"

namespace rewright::links {

/// Whether the C preprocessor reads the file.
bool is_preprocessed(const syntax::Document& document);
/// The `#include`, `#import` or `#embed` whose `#` is at `offset`.
std::optional<Link> include_at(std::string_view text, size_t offset);
void add_includes(const syntax::Document& document, std::vector<Link>& found);

}  // namespace rewright::links
