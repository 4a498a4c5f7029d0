// Debian has no static form of fmt or toml++, but their headers hold all the code.

#include <fmt/format-inl.h>

#define TOML_IMPLEMENTATION
#include "rewright/text/toml_library.h"

namespace fmt::detail {

template auto thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl<char>(locale_ref) -> char;

}  // namespace fmt::detail
