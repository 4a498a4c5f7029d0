#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::testing {

/// Seeded choices for property tests, the same with any standard library (SplitMix64).
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  size_t below(size_t limit) {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return (mixed ^ (mixed >> 31)) % limit;
  }

  bool one_in(size_t odds) { return below(odds) == 0; }

  template <typename Choices>
  const auto& pick(const Choices& choices) {
    return choices[below(choices.size())];
  }

  /// Up to `most` pieces, joined.
  std::string text(const std::vector<std::string_view>& pieces, size_t most) {
    std::string joined;
    for (size_t left = below(most + 1); left > 0; --left) joined += pick(pieces);
    return joined;
  }

 private:
  uint64_t state_;
};

}  // namespace rewright::testing
