#pragma once

#include <string_view>
#include <vector>

#include "rewright/syntax/tokens.h"

namespace rewright::lang::rust {

/// Each `macro_rules!` with its body, in order and apart.
std::vector<Span> macro_bodies_in(const syntax::Tokens& tokens);

struct MacroArgument {
  std::string_view macro;
  Span name;
};

/// The arguments that are one name or path, but for those of macros that are known to take values.
std::vector<MacroArgument> lone_arguments_in(const syntax::Tokens& tokens);

}  // namespace rewright::lang::rust
