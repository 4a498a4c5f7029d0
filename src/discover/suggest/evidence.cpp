#include "discover/suggest/evidence.h"

#include <algorithm>

namespace rewright::discover::vocabulary {
namespace {

uint64_t bits_of(Evidence::Fact fact) {
  const auto key = static_cast<uint64_t>(fact);
  return uint64_t{1} << (key >> 20 & 63) | uint64_t{1} << (key >> 26 & 63) |
         uint64_t{1} << (key >> 32 & 63);
}

}  // namespace

// From 8 MiB to 128 MiB, at 256 to 512 bytes a file.
Evidence::Evidence(size_t file_count)
    : shift_(std::clamp(std::countl_zero(uint64_t{file_count} * 32), 40, 44)),
      cells_(size_t{1} << (64 - shift_)) {}

bool Evidence::has(Fact fact) const {
  return (bits_of(fact) & ~cells_[cell_of(fact)].load(std::memory_order_relaxed)) == 0;
}

void Evidence::Writer::flush() {
  for (size_t i = 0; i < size_; ++i) {
    // Most facts are known already, and reading does not take the cache line from other threads.
    if (evidence_.has(batch_[i])) continue;
    evidence_.cells_[evidence_.cell_of(batch_[i])].fetch_or(bits_of(batch_[i]),
                                                            std::memory_order_relaxed);
  }
  size_ = 0;
}

}  // namespace rewright::discover::vocabulary
