#pragma once

#include <optional>
#include <string_view>

#include "rewright/syntax/fragments.h"
#include "syntax/casts.h"

namespace rewright::syntax {

/// Like parse_in(), but operators group as the language has it, and the arguments of Rust's macros
/// are parsed where they are expressions.
std::optional<Tree> parse_clarified(const Frame& frame, std::string_view code,
                                    const Language& language, NameUses& uses);

}  // namespace rewright::syntax
