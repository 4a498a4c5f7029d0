#pragma once

#include <string_view>

// Which files a migration usually leaves, as far as their names and first lines tell.
namespace rewright::discover::learning {

/// The changelog or the folder of others' code that a path is or lies in; else empty.
std::string_view kept_part_of(std::string_view path);
bool is_for_tests(std::string_view path);
/// Whether its first lines say that a program wrote it, in whatever words.
bool looks_generated(std::string_view text);

}  // namespace rewright::discover::learning
