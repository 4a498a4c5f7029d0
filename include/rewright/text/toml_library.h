#pragma once

// toml++ asserts things that bad input makes false, such as that a key follows `[`, and under
// NDEBUG has clang assume them. With neither, it gives its usual error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
