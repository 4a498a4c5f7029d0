#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace rewright::discover::vocabulary {

/// Facts about words, too many to keep exactly: a Bloom filter that threads fill together. What it
/// holds does not depend on their order.
class Evidence {
 public:
  /// Made from the hashes of words.
  enum class Fact : uint64_t {};

  /// The word is a whole name in code.
  static Fact name(uint64_t word) { return phrase(word, 1); }
  /// It is part of a name in code, or stands in a name or a sample in docs.
  static Fact part_of_name(uint64_t word) { return phrase(word, 2); }
  /// The two follow each other in docs.
  static Fact phrase(uint64_t first, uint64_t second) {
    return Fact{(std::rotl(first, 31) + second) * 0x9E3779B97F4A7C15};
  }

  /// Adds facts in batches, so that their cache misses overlap. The last go in when it ends.
  class Writer {
   public:
    explicit Writer(Evidence& evidence) : evidence_(evidence) {}
    ~Writer() { flush(); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    void add(Fact fact) {
      __builtin_prefetch(&evidence_.cells_[evidence_.cell_of(fact)]);
      batch_[size_++] = fact;
      if (size_ == batch_.size()) flush();
    }

   private:
    void flush();

    Evidence& evidence_;
    std::array<Fact, 128> batch_{};
    size_t size_ = 0;
  };

  explicit Evidence(size_t file_count);

  bool has(Fact fact) const;

 private:
  size_t cell_of(Fact fact) const { return static_cast<uint64_t>(fact) >> shift_; }

  int shift_;
  std::vector<std::atomic<uint64_t>> cells_;
};

}  // namespace rewright::discover::vocabulary
