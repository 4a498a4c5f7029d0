#include "match/word_scan_classes.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace rewright::match {
namespace words {
namespace {

constexpr uint64_t in_every_byte(unsigned value) { return 0x0101010101010101U * value; }

// Tests eight bytes at a time: adding to a 7-bit value carries into its top bit and no further.
uint64_t between_portable(const char* block, unsigned first, unsigned last) {
  uint64_t bits = 0;
  for (size_t group = 0; group < block_size; group += 8) {
    const auto byte = [&](size_t index) {
      return uint64_t{static_cast<unsigned char>(block[group + index])} << (8 * index);
    };
    const uint64_t bytes =
        byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
    const uint64_t low = bytes & in_every_byte(0x7F);
    const uint64_t inside = (low + in_every_byte(0x80 - first)) &
                            ~(low + in_every_byte(0x7F - last)) & ~bytes & in_every_byte(0x80);
    bits |= (inside * 0x0002040810204081U >> 56) << group;
  }
  return bits;
}

template <auto between>
[[gnu::always_inline]] inline void classify(const char* bytes, size_t count, ByteClasses* classes) {
  for (; count > 0; --count, bytes += block_size) {
    *classes++ = {between(bytes, 'a', 'z'), between(bytes, 'A', 'Z'), between(bytes, '0', '9'),
                  between(bytes, '_', '_'), between(bytes, '\\', '\\')};
  }
}

void classify_portable(const char* bytes, size_t count, ByteClasses* classes) {
  classify<between_portable>(bytes, count, classes);
}

#ifdef __x86_64__

[[gnu::target("avx2")]] inline uint64_t half_between_avx2(const char* half, char first, char last) {
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(half));
  // AVX2 only compares signed bytes, so the range is moved to the bottom of theirs.
  const __m256i moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(static_cast<char>(128 - first)));
  const __m256i limit = _mm256_set1_epi8(static_cast<char>(last - first - 127));
  return static_cast<uint32_t>(_mm256_movemask_epi8(_mm256_cmpgt_epi8(limit, moved)));
}

[[gnu::target("avx2")]] inline uint64_t between_avx2(const char* block, char first, char last) {
  return half_between_avx2(block, first, last) | half_between_avx2(block + 32, first, last) << 32;
}

[[gnu::target("avx2"), gnu::flatten]] void classify_avx2(const char* bytes, size_t count,
                                                         ByteClasses* classes) {
  classify<between_avx2>(bytes, count, classes);
}

[[gnu::target("avx512bw")]] inline uint64_t between_avx512(const char* block, char first,
                                                           char last) {
  const __m512i bytes = _mm512_loadu_si512(block);
  return _mm512_cmpge_epu8_mask(bytes, _mm512_set1_epi8(first)) &
         _mm512_cmple_epu8_mask(bytes, _mm512_set1_epi8(last));
}

[[gnu::target("avx512bw"), gnu::flatten]] void classify_avx512(const char* bytes, size_t count,
                                                               ByteClasses* classes) {
  classify<between_avx512>(bytes, count, classes);
}

#endif

}  // namespace

Classifier classifier_for([[maybe_unused]] InstructionSet instructions) {
#ifdef __x86_64__
  if (instructions >= InstructionSet::avx512) return classify_avx512;
  if (instructions == InstructionSet::avx2) return classify_avx2;
#endif
  return classify_portable;
}

}  // namespace words

const std::vector<InstructionSet>& usable_instruction_sets() {
  static const std::vector<InstructionSet> usable = [] {
    std::vector<InstructionSet> sets{InstructionSet::portable};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) sets.push_back(InstructionSet::avx2);
    if (__builtin_cpu_supports("avx512bw")) sets.push_back(InstructionSet::avx512);
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq")) {
      sets.push_back(InstructionSet::avx512_vbmi2);
    }
#endif
    return sets;
  }();
  return usable;
}

}  // namespace rewright::match
