#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// Each *_fuzz.cpp is a program of its own: it includes this, and defines fuzz().
namespace rewright::testing {

void fuzz(std::string_view input);

inline void must_hold(bool property, int line = __builtin_LINE()) {
  if (property) return;
  std::fprintf(stderr, "the property on line %d does not hold\n", line);
  std::abort();
}

/// Removes the first line from `input`, and returns it without its end.
inline std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

}  // namespace rewright::testing

// NOLINTNEXTLINE(misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  rewright::testing::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
