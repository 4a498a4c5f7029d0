#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace rewright::syntax {

/// The first offset from `offset` on that has one of `bytes`, or the end of the text. None may
/// be NUL. It compares sixteen at a time.
template <size_t Count>
size_t find_one_of(std::string_view text, size_t offset, const std::array<char, Count>& bytes) {
  static_assert(std::endian::native == std::endian::little);
  using Block [[gnu::vector_size(16)]] = char;
  for (; offset < text.size(); offset += sizeof(Block)) {
    Block block{};
    if (text.size() - offset >= sizeof block) {
      std::memcpy(&block, text.data() + offset, sizeof block);
    } else {
      std::memcpy(&block, text.data() + offset, text.size() - offset);
    }
    auto hits = block == bytes[0];
#pragma GCC unroll 16
    for (size_t index = 1; index < Count; ++index) hits |= block == bytes[index];
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(hits);
    if ((low | high) != 0)
      return offset + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
  }
  return text.size();
}

}  // namespace rewright::syntax
