#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace rewright::discover::vocabulary {

/// Facts about words, too many to keep exactly: a Bloom filter that threads fill together. What it
/// holds does not depend on their order. Words are given by their hashes.
class Evidence {
 public:
  enum class Use : uint8_t {
    name,          ///< A whole name in code.
    part_of_name,  ///< In code, or in a name, path or sample in docs.
  };

  explicit Evidence(size_t file_count);

  void add(uint64_t word, Use use) { set(key_of(word, static_cast<uint64_t>(use))); }
  bool has(uint64_t word, Use use) const { return test(key_of(word, static_cast<uint64_t>(use))); }

  /// Two words that follow each other in docs.
  void add_phrase(uint64_t first, uint64_t second) { set(key_of(first, second)); }
  bool has_phrase(uint64_t first, uint64_t second) const { return test(key_of(first, second)); }

 private:
  static uint64_t key_of(uint64_t word, uint64_t fact) {
    return (std::rotl(word, 31) + fact) * 0x9E3779B97F4A7C15;
  }
  static uint64_t bits_of(uint64_t key) {
    return uint64_t{1} << (key >> 20 & 63) | uint64_t{1} << (key >> 26 & 63) |
           uint64_t{1} << (key >> 32 & 63);
  }
  bool test(uint64_t key) const {
    return (bits_of(key) & ~cells_[key >> shift_].load(std::memory_order_relaxed)) == 0;
  }
  void set(uint64_t key) {
    // Most facts are known already, and reading does not take the cache line from other threads.
    if (!test(key)) cells_[key >> shift_].fetch_or(bits_of(key), std::memory_order_relaxed);
  }

  int shift_;
  std::vector<std::atomic<uint64_t>> cells_;
};

// From 8 MiB to 128 MiB, at half a kilobyte or more a file.
inline Evidence::Evidence(size_t file_count)
    : shift_(std::clamp(std::countl_zero(uint64_t{file_count} * 64), 40, 44)),
      cells_(size_t{1} << (64 - shift_)) {}

}  // namespace rewright::discover::vocabulary
