#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace rewright::match {

/// Counts a search's work in steps, not seconds, so that load cannot change a result.
///
/// The credit refills as the search moves through the subject, up to its starting level. A linear
/// search never runs out, and one that runs away does so within seconds, wherever that begins.
class RegexBudget {
 public:
  RegexBudget(size_t pattern_size, size_t subject_size)
      : refill_per_byte_(1'000 + 2 * item_cost * static_cast<int64_t>(pattern_size)),
        full_(2'000'000'000 + 8 * item_cost * static_cast<int64_t>(subject_size)),
        credit_(full_) {}

  /// Pays for trying one item of the pattern at `position`. False when the credit is gone.
  bool spend(size_t attempt_start, size_t position) {
    if (attempt_start > furthest_start_) {
      const auto progress = static_cast<int64_t>(attempt_start - furthest_start_);
      credit_ = std::min(full_, credit_ + progress * refill_per_byte_);
      furthest_start_ = attempt_start;
    }
    const size_t scanned = position > position_ ? position - position_ : 0;
    position_ = position;
    credit_ -= item_cost + static_cast<int64_t>(scanned);
    return credit_ > 0;
  }

  /// PCRE2's match limit under which a search needs no counting, or 0 when it always does.
  /// Each step under that limit may scan the whole subject, and the limit restarts at every byte.
  static uint32_t safe_match_limit(size_t subject_size) {
    constexpr uint64_t most_work = 4'000'000'000;
    constexpr uint64_t lowest_useful_limit = 16;
    const uint64_t size = std::max<uint64_t>(subject_size, 100);
    const uint64_t limit = most_work / size / size;
    return limit < lowest_useful_limit ? 0 : static_cast<uint32_t>(limit);
  }

 private:
  static constexpr int64_t item_cost = 12;  ///< In units of one byte scanned.

  int64_t refill_per_byte_;
  int64_t full_;
  int64_t credit_;
  size_t furthest_start_ = 0;
  size_t position_ = 0;
};

}  // namespace rewright::match
