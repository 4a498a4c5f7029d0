#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::match {

/// The scan passes over longer runs of letters.
constexpr size_t longest_word = 64;

/// The same for any case of a word of ASCII letters. Its high bits are the well-mixed ones.
uint64_t word_hash(std::string_view word);

/// A set of word hashes that stays in the cache, at the price of about 1% false positives.
class WordFilter {
 public:
  explicit WordFilter(size_t capacity);
  static WordFilter every_word();

  void add(uint64_t hash) { cells_[hash >> shift_] |= bits_of(hash); }
  bool may_hold(uint64_t hash) const { return (bits_of(hash) & ~cells_[hash >> shift_]) == 0; }

  /// One word in five of C is a single letter, and most dictionaries have none.
  bool may_hold_letters = true;

  /// A hash picks a cell by its top bits, and two bits of the cell by those at these places.
  static constexpr int first_pick = 28;
  static constexpr int second_pick = 34;
  int shift() const { return shift_; }
  const uint64_t* cells() const { return cells_.data(); }

 private:
  static uint64_t bits_of(uint64_t hash) {
    return uint64_t{1} << (hash >> first_pick & 63) | uint64_t{1} << (hash >> second_pick & 63);
  }

  int shift_;
  std::vector<uint64_t> cells_;
};

/// How runs of ASCII letters are cut into words. Either way, a small letter after a backslash
/// belongs to the escape and to no word.
enum class WordCut : uint8_t {
  whole_runs,  ///< Leaves out the later parts of a snake_case name, which are most of C's words.
  name_parts,  ///< Takes those too, and cuts `readHTTPHeader` into read, HTTP and Header.
};

enum class InstructionSet : uint8_t { portable, avx2, avx512, avx512_vbmi2 };

/// Those that this CPU has, the fastest last.
const std::vector<InstructionSet>& usable_instruction_sets();

/// Visits, in order, each word of `text` that the filter may hold.
void scan_words(std::string_view text, WordCut cut, const WordFilter& filter,
                const std::function<void(Span word, uint64_t hash)>& visit,
                InstructionSet instructions = usable_instruction_sets().back());

}  // namespace rewright::match
