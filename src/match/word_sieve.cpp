#include "match/word_sieve.h"

#include "match/word_scan_classes.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace rewright::match::words {

#ifdef __x86_64__

[[gnu::target("avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi2")]] void sift(
    const char* bytes, size_t count, const WordFilter& filter, Edges* edges) {
  using Lanes = __v8du;
  constexpr uint64_t in_every_byte = 0x0101010101010101;
  constexpr Lanes none{};
  constexpr Lanes eight = none + 8;
  constexpr Lanes byte_numbers = none + 0x0706050403020100;
  constexpr Lanes lane_numbers = Lanes{0, 1, 2, 3, 4, 5, 6, 7} * in_every_byte;
  constexpr Lanes offsets = lane_numbers * 8 + byte_numbers;
  // For a shuffle that fills each lane with its lowest byte.
  constexpr Lanes lowest_bytes = Lanes{0, 8, 0, 8, 0, 8, 0, 8} * in_every_byte;
  const uint64_t shift = filter.shift();
  const uint64_t* cells = filter.cells();

  for (; count > 0; --count, bytes += block_size, ++edges) {
    const __m512i block = _mm512_loadu_si512(bytes);
    const __m512i next = _mm512_loadu_si512(bytes + block_size);
    const __m512i starts = _mm512_maskz_compress_epi8(edges[0].starts, __m512i(offsets));
    const Lanes ends = none + (edges[0].ends >> 1 | edges[1].ends << 63);
    const Lanes ends_later = none + (edges[1].ends >> 1);
    const int words = __builtin_popcountll(edges[0].starts);
    uint64_t kept_words = 0;
    Lanes picks = lane_numbers;
    for (int first = 0; first < words; first += 8, picks += 8 * in_every_byte) {
      const __m512i start = _mm512_permutexvar_epi8(__m512i(picks), starts);
      const auto end = Lanes(_mm512_shrdv_epi64(__m512i(ends), __m512i(ends_later), start));
      const auto size = Lanes(_mm512_popcnt_epi64(__m512i(end ^ (end - 1))));
      const auto width = Lanes(_mm512_min_epu64(__m512i(size), __m512i(eight)));
      const Lanes kept = ~none >> (64 - width * 8);
      const Lanes head_at = Lanes(start) + byte_numbers;
      const Lanes tail_at =
          head_at + Lanes(_mm512_shuffle_epi8(__m512i(size - width), __m512i(lowest_bytes)));
      const auto head = Lanes(_mm512_permutex2var_epi8(block, __m512i(head_at), next));
      const auto tail = Lanes(_mm512_permutex2var_epi8(block, __m512i(tail_at), next));
      Lanes hash = (((head | lower_case) & kept) + size) * mixer;
      hash = (Lanes(_mm512_rol_epi64(__m512i(hash), turn)) ^ ((tail | lower_case) & kept)) * mixer;
      const auto cell = Lanes(_mm512_i64gather_epi64(__m512i(hash >> shift), cells, 8));
      const __m512i first_bit =
          _mm512_rorv_epi64(__m512i(cell), __m512i(hash >> WordFilter::first_pick));
      const __m512i second_bit =
          _mm512_rorv_epi64(__m512i(cell), __m512i(hash >> WordFilter::second_pick));
      const uint64_t held = _mm512_test_epi64_mask(first_bit & second_bit, __m512i(none + 1));
      // The hash of a longer word takes in its middle too.
      const uint64_t too_long = _mm512_cmpgt_epu64_mask(__m512i(size), __m512i(eight * 2));
      kept_words |= (held | too_long) << first;
    }
    edges[0].starts = _pdep_u64(kept_words, edges[0].starts);
  }
}

#else

void sift(const char*, size_t, const WordFilter&, Edges*) {}

#endif

}  // namespace rewright::match::words
