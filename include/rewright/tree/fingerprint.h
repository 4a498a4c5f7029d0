#pragma once

#include <cstdint>
#include <string_view>

namespace rewright::tree {

/// Tells whether a file still has the content that it had.
struct Fingerprint {
  uint64_t size = 0;
  uint64_t hash_high = 0;
  uint64_t hash_low = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// The size and the XXH3 128-bit hash.
Fingerprint fingerprint(std::string_view bytes);

}  // namespace rewright::tree
