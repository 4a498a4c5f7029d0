#include "discover/suggest/slips.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "rewright/match/word_scan.h"
#include "rewright/text/ascii.h"
#include "rewright/text/nearest.h"

namespace rewright::discover::vocabulary {
namespace {

constexpr size_t shortest_with_two_slips = 7;

// People notice a slip in the first letter, and a different start or end is how names are coined.
constexpr double at_start = 2.5;
constexpr double at_end = 1;

bool is_vowel(char c) { return is_one_of(c, "aeiouy"); }

bool are_neighbouring_keys(char a, char b) {
  constexpr std::string_view keys = "qwertyuiop  asdfghjkl   zxcvbnm";
  constexpr int row = 12;
  const size_t first = keys.find(a);
  const size_t second = keys.find(b);
  if (first == std::string_view::npos || second == std::string_view::npos) return false;
  const int distance = std::abs(static_cast<int>(first) - static_cast<int>(second));
  return distance == 1 || distance == row || distance == row - 1;
}

bool sound_alike(char a, char b) {
  constexpr std::array<std::string_view, 9> groups{"cst", "sz", "ckq", "dt", "mn",
                                                   "bp",  "fv", "gj",  "lr"};
  return std::any_of(groups.begin(), groups.end(), [&](std::string_view group) {
    return is_one_of(a, group) && is_one_of(b, group);
  });
}

bool is_doubled(std::string_view word, size_t index) {
  return byte_at(word, index - 1) == word[index];
}

double for_place(std::string_view word, size_t index) {
  return (index == 0 ? at_start : 0) + (index + 1 == word.size() ? at_end : 0);
}

double omission_cost(std::string_view meant, size_t index) {
  if (is_doubled(meant, index) || meant[index] == '\'') return likeliest_slip;
  return 1.5 + for_place(meant, index);
}

double addition_cost(std::string_view typed, size_t index) {
  if (is_doubled(typed, index)) return likeliest_slip;
  const char letter = typed[index];
  const bool is_echo = byte_at(typed, index - 2) == letter || byte_at(typed, index + 2) == letter;
  const bool is_brushed = are_neighbouring_keys(letter, byte_at(typed, index - 1)) ||
                          are_neighbouring_keys(letter, byte_at(typed, index + 1));
  return (is_echo || is_brushed || is_vowel(letter) ? 1.8 : 2.4) + for_place(typed, index);
}

double substitution_cost(char meant, std::string_view typed, size_t index) {
  const char letter = typed[index];
  if (letter == meant) return 0;
  double cost = 3.4;
  if (are_neighbouring_keys(meant, letter)) cost = 2.6;
  if (sound_alike(meant, letter)) cost = 2.2;
  if (is_vowel(meant) && is_vowel(letter)) cost = 1.9;
  return cost + for_place(typed, index);
}

/// Two words that are that many slips apart leave a remnant in common.
std::vector<uint64_t> remnants_of(std::string_view word) {
  std::vector<uint64_t> hashes{match::word_hash(word)};
  for (size_t first = 0; first < word.size(); ++first) {
    const std::string shorter = std::string(word).erase(first, 1);
    hashes.push_back(match::word_hash(shorter));
    if (word.size() < shortest_with_two_slips) continue;
    for (size_t second = first; second < shorter.size(); ++second) {
      hashes.push_back(match::word_hash(std::string(shorter).erase(second, 1)));
    }
  }
  return hashes;
}

}  // namespace

double slip_cost(std::string_view meant, std::string_view typed) {
  const size_t width = typed.size() + 1;
  std::vector<double> costs((meant.size() + 1) * width);
  const auto cost = [&](size_t i, size_t j) -> double& { return costs[i * width + j]; };
  for (size_t j = 0; j < typed.size(); ++j) cost(0, j + 1) = cost(0, j) + addition_cost(typed, j);
  for (size_t i = 0; i < meant.size(); ++i) {
    cost(i + 1, 0) = cost(i, 0) + omission_cost(meant, i);
    for (size_t j = 0; j < typed.size(); ++j) {
      double best = std::min({cost(i, j) + substitution_cost(meant[i], typed, j),
                              cost(i, j + 1) + omission_cost(meant, i),
                              cost(i + 1, j) + addition_cost(typed, j)});
      if (i > 0 && j > 0 && meant[i] == typed[j - 1] && meant[i - 1] == typed[j]) {
        best = std::min(best, cost(i - 1, j - 1) + likeliest_slip + (i == 1 ? at_start / 2 : 0));
      }
      cost(i + 1, j + 1) = best;
    }
  }
  return costs.back();
}

NearWords::NearWords(std::vector<std::string_view> words) : words_(std::move(words)) {
  for (size_t index = 0; index < words_.size(); ++index) {
    for (const uint64_t hash : remnants_of(words_[index])) remnants_.emplace_back(hash, index);
  }
  std::sort(remnants_.begin(), remnants_.end());
}

std::vector<size_t> NearWords::near(std::string_view typed) const {
  std::vector<size_t> found;
  for (const uint64_t hash : remnants_of(typed)) {
    auto at = std::lower_bound(remnants_.begin(), remnants_.end(), std::pair(hash, size_t{0}));
    for (; at != remnants_.end() && at->first == hash; ++at) found.push_back(at->second);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found, [&](size_t index) {
    const size_t slips = slip_distance(words_[index], typed);
    const size_t shorter = std::min(typed.size(), words_[index].size());
    return slips == 0 || slips > (shorter < shortest_with_two_slips ? 1 : 2);
  });
  return found;
}

}  // namespace rewright::discover::vocabulary
