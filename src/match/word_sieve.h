#pragma once

#include <cstdint>

#include "rewright/match/word_scan.h"

namespace rewright::match::words {

// The constants of `word_hash`.
constexpr uint64_t lower_case = 0x2020202020202020;
constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
constexpr int turn = 29;

/// In one block, the bytes that start a word, and the bytes just past one.
struct Edges {
  uint64_t starts;
  uint64_t ends;
};

/// Drops most starts of words that the filter does not hold, hashing eight at a time. It reads one
/// block and one entry of `edges` more than `count`, and needs `InstructionSet::avx512_vbmi2`.
void sift(const char* bytes, size_t count, const WordFilter& filter, Edges* edges);

}  // namespace rewright::match::words
