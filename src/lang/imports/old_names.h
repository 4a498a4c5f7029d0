#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

// What docs still say of a definition that is renamed.
namespace rewright::lang {

/// Whether it has several words, as `castDraft` or `cart.Total`, and so is no word of a sentence.
bool is_compound(std::string_view name);

/// False for the end of a longer name, a path or a URL.
bool stands_alone(std::string_view text, Span word);

struct PageFinding {
  Span span;
  std::string message;
};

/// One finding for all the places where a page has one of the compound `names`, but for those that
/// are `edited`. Nothing for any other file.
std::optional<PageFinding> old_name_in_page(const syntax::Document& page,
                                            const std::vector<std::string>& names,
                                            const std::vector<Span>& edited = {});

}  // namespace rewright::lang
