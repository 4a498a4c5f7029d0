#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rewright {

/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
size_t slip_distance(std::string_view a, std::string_view b);

/// The choice that `typed` was most likely meant to be; empty when none is close.
std::string_view nearest(std::string_view typed, const std::vector<std::string_view>& choices);

/// The way out of a mistyped name: `did you mean "x"?`, or else the choices.
std::string suggest_choice(std::string_view typed, const std::vector<std::string_view>& choices);

}  // namespace rewright
