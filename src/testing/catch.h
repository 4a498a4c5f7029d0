#pragma once

// Catch2 of either major version, with the names of version 3.

#if REWRIGHT_CATCH_VERSION >= 3
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_adapters.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace rewright {

#ifdef REWRIGHT_SANITIZED
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

using Catch::Matchers::StartsWith;

#if REWRIGHT_CATCH_VERSION >= 3
using Catch::Matchers::ContainsSubstring;

using TestInvoker = Catch::Detail::unique_ptr<Catch::ITestInvoker>;
#else
inline auto ContainsSubstring(const std::string& text) { return Catch::Matchers::Contains(text); }

using TestInvoker = Catch::ITestInvoker*;
#endif

}  // namespace rewright
