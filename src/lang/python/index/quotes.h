#pragma once

#include <cstddef>
#include <string_view>

namespace rewright::lang::python::index {

constexpr size_t deepest_brackets = 200;
constexpr size_t unclosed = std::string_view::npos;

struct Quoted {
  size_t quote_size = 1;
  size_t end = unclosed;
  bool has_code = false;
};

/// Finds the end of the string whose quote is at `begin`, inside `depth` other strings. The lexer's
/// regions say the same, but it also tells docstrings apart, in a second pass that slows a rename.
Quoted read_quoted(std::string_view text, size_t begin, size_t depth = 0);

}  // namespace rewright::lang::python::index
