#include <algorithm>
#include <bitset>
#include <cstdint>

#include "match/literal_engine.h"
#include "rewright/text/ascii.h"

namespace rewright::match {
namespace {

/// Literals sorted without case, so that each further byte of text narrows a range of them.
class SortedLiterals : public LiteralEngine {
 public:
  explicit SortedLiterals(const std::vector<Literal>& literals) : literals_(literals) {
    for (size_t index = 0; index < literals.size(); ++index) {
      const std::string& text = literals[index].text;
      keys_.push_back({ascii_lowercase(text), index});
      shortest_ = std::min(shortest_, text.size());
    }
    std::ranges::sort(keys_, {}, &Key::lower);
    for (const Key& key : keys_) starts_.set(start_hash(key.lower, 0));
  }

  void scan(std::string_view text, const Found& found) const override {
    for (size_t begin = 0; begin + shortest_ <= text.size(); ++begin) {
      if (starts_[start_hash(text, begin)] && !report_at(text, begin, found)) return;
    }
  }

 private:
  struct Key {
    std::string lower;
    size_t literal = 0;
  };
  static constexpr int hash_bits = 20;

  /// Of the bytes that every literal has, four at most.
  uint32_t start_hash(std::string_view text, size_t begin) const {
    uint32_t bytes = 0;
    for (size_t i = 0; i < shortest_; ++i) {
      bytes = bytes << 8 | static_cast<unsigned char>(text[begin + i]) | 0x20;
    }
    return (bytes * 0x9E3779B1) >> (32 - hash_bits);
  }

  bool report_at(std::string_view text, size_t begin, const Found& found) const {
    auto first = keys_.begin();
    auto last = keys_.end();
    for (size_t depth = 0; first != last && begin + depth < text.size(); ++depth) {
      const auto byte = static_cast<unsigned char>(ascii_lower(text[begin + depth]));
      const auto byte_of = [&](const Key& key) {
        return static_cast<unsigned char>(key.lower[depth]);
      };
      first = std::ranges::lower_bound(first, last, byte, {}, byte_of);
      last = std::ranges::upper_bound(first, last, byte, {}, byte_of);
      for (; first != last && first->lower.size() == depth + 1; ++first) {
        const Literal& literal = literals_[first->literal];
        const Span span{begin, begin + depth + 1};
        const bool fits = literal.ignore_case || span.of(text) == literal.text;
        if (fits && !found({span, first->literal})) return false;
      }
    }
    return true;
  }

  const std::vector<Literal>& literals_;
  std::vector<Key> keys_;
  size_t shortest_ = sizeof(uint32_t);
  std::bitset<size_t{1} << hash_bits> starts_;
};

}  // namespace

std::unique_ptr<LiteralEngine> portable_engine(const std::vector<Literal>& literals) {
  return std::make_unique<SortedLiterals>(literals);
}

}  // namespace rewright::match
