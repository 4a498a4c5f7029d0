#include "rewright/match/word_scan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "match/word_scan_classes.h"
#include "match/word_sieve.h"

namespace rewright::match {
namespace words {
namespace {

constexpr size_t blocks_per_chunk = 64;

uint64_t load(const char* bytes) {
  uint64_t value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Reads eight bytes even of a shorter word. Up to 16 letters cost no branch.
inline uint64_t hash_padded(const char* word, size_t size) {
  const size_t width = std::min<size_t>(size, 8);
  constexpr const char* ones_then_zeros = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0";
  const uint64_t kept = load(&ones_then_zeros[8 - width]);
  uint64_t hash = (((load(word) | lower_case) & kept) + size) * mixer;
  for (size_t middle = 8; middle + 8 < size; middle += 8) {
    hash = (std::rotl(hash, turn) ^ (load(word + middle) | lower_case)) * mixer;
  }
  return (std::rotl(hash, turn) ^ ((load(word + size - width) | lower_case) & kept)) * mixer;
}

/// For each byte, the bit of the byte `distance` before it.
uint64_t behind(uint64_t previous, uint64_t bits, int distance = 1) {
  return bits << distance | previous >> (64 - distance);
}

uint64_t ahead(uint64_t bits, uint64_t next) { return bits >> 1 | next << 63; }

Edges edges_of(const ByteClasses& previous, const ByteClasses& block, const ByteClasses& next,
               WordCut cut) {
  const uint64_t unescaped = ~behind(previous.backslash, block.backslash);
  const uint64_t after_unescaped = ~behind(previous.backslash, block.backslash, 2);
  const uint64_t letter = (block.lower & unescaped) | block.upper;
  const uint64_t after_lower = behind(previous.lower, block.lower) & after_unescaped;
  const uint64_t after_upper = behind(previous.upper, block.upper);
  const uint64_t after_letter = after_lower | after_upper;
  const Edges runs{letter & ~after_letter, after_letter & ~letter};
  if (cut == WordCut::name_parts) {
    const uint64_t humps =
        block.upper & (after_lower | (after_upper & ahead(block.lower, next.lower)));
    return {runs.starts | humps, runs.ends | humps};
  }
  const uint64_t joined = behind(previous.underscore, block.underscore) &
                          behind(previous.lower | previous.upper | previous.digit,
                                 block.lower | block.upper | block.digit, 2);
  return {runs.starts & ~joined, runs.ends};
}

/// Classifies `count` blocks from block number `first` on, reading NULs past the end of the text.
void classify_blocks(std::string_view text, size_t first, size_t count, Classifier classifier,
                     ByteClasses* classes) {
  const std::string_view rest = text.substr(first * block_size);
  const size_t whole = std::min(count, rest.size() / block_size);
  classifier(rest.data(), whole, classes);
  if (whole == count) return;
  std::array<char, block_size> padded{};
  rest.copy(padded.data(), block_size, whole * block_size);
  classifier(padded.data(), 1, classes + whole);
  std::fill(classes + whole + 1, classes + count, ByteClasses{});
}

}  // namespace
}  // namespace words

uint64_t word_hash(std::string_view word) {
  if (word.size() >= 8) return words::hash_padded(word.data(), word.size());
  std::array<char, 8> padded{};
  word.copy(padded.data(), word.size());
  return words::hash_padded(padded.data(), word.size());
}

// A cell of 64 bits for every two to four words.
WordFilter::WordFilter(size_t capacity)
    : shift_(std::countl_zero(uint64_t{capacity / 4} | 255)), cells_(size_t{1} << (64 - shift_)) {}

WordFilter WordFilter::every_word() {
  WordFilter filter(0);
  std::fill(filter.cells_.begin(), filter.cells_.end(), ~uint64_t{0});
  return filter;
}

void scan_words(std::string_view text, WordCut cut, const WordFilter& filter,
                const std::function<void(Span word, uint64_t hash)>& visit,
                InstructionSet instructions) {
  using namespace words;
  const Classifier classifier = classifier_for(instructions);
  const size_t block_count = (text.size() + block_size - 1) / block_size;
  // A word may end in the next block, whose edges depend on the one after that.
  std::array<ByteClasses, 1 + blocks_per_chunk + 2> classes;
  std::array<Edges, blocks_per_chunk + 1> edges;
  classes[0] = {};

  for (size_t first = 0; first < block_count; first += blocks_per_chunk) {
    const size_t count = std::min(blocks_per_chunk, block_count - first);
    classify_blocks(text, first, count + 2, classifier, &classes[1]);
    for (size_t i = 0; i <= count; ++i) {
      edges[i] = edges_of(classes[i], classes[i + 1], classes[i + 2], cut);
    }
    classes[0] = classes[count];

    if (!filter.may_hold_letters) {
      for (size_t i = 0; i < count; ++i)
        edges[i].starts &= ~ahead(edges[i].ends, edges[i + 1].ends);
    }
    if (instructions == InstructionSet::avx512_vbmi2) {
      const std::string_view rest = text.substr(first * block_size);
      const size_t whole = std::min(count + 1, rest.size() / block_size);
      if (whole > 1) sift(rest.data(), whole - 1, filter, edges.data());
    }

    for (size_t i = 0; i < count; ++i) {
      const uint64_t ends_here = edges[i].ends >> 1;
      const uint64_t ends_later = edges[i + 1].ends;
      for (uint64_t starts = edges[i].starts; starts != 0; starts &= starts - 1) {
        const int bit = std::countr_zero(starts);
        const uint64_t ends = ends_here >> bit | ends_later << (63 - bit);
        if (ends == 0) break;
        const size_t begin = (first + i) * block_size + bit;
        const size_t size = std::countr_zero(ends) + 1;
        const uint64_t hash = begin + 8 <= text.size() ? hash_padded(text.data() + begin, size)
                                                       : word_hash(text.substr(begin, size));
        if (filter.may_hold(hash)) [[unlikely]]
          visit({begin, begin + size}, hash);
      }
    }
  }
}

}  // namespace rewright::match
