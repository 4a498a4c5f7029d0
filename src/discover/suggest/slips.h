#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rewright::discover::vocabulary {

/// What a swap of two letters costs, or a letter wrongly doubled or not. No slip is likelier.
constexpr double likeliest_slip = 1;

/// How unlikely it is that someone who meant one word typed the other: the cost of the cheapest
/// slips that do it. Both are in lower case.
double slip_cost(std::string_view meant, std::string_view typed);

/// Finds which of many words are a slip or two from a given one.
class NearWords {
 public:
  /// The words must outlive this.
  explicit NearWords(std::vector<std::string_view> words);

  /// Rising indexes into the words. Only long words may be two slips apart.
  std::vector<size_t> near(std::string_view typed) const;

 private:
  std::vector<std::string_view> words_;
  /// Sorted pairs of a word's index and the hash of that word less up to two letters.
  std::vector<std::pair<uint64_t, size_t>> remnants_;
};

}  // namespace rewright::discover::vocabulary
