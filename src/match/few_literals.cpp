#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "match/literal_engine.h"
#include "rewright/text/ascii.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace rewright::match {
namespace {

constexpr size_t step_size = 64;

/// `begin` is within the text.
bool stands_at(const Literal& literal, std::string_view text, size_t begin) {
  const std::string_view there = text.substr(begin, literal.text.size());
  return literal.ignore_case ? equals_ignoring_ascii_case(there, literal.text)
                             : there == literal.text;
}

/// Higher for a byte that source code has more of.
int commonness(char byte) {
  constexpr std::string_view rising =
      "QJZjzq\\%@YKW!X'[]|&+:<{}V\"6597y8w43HGkB>U=F2b#1vL-MO./"
      "NP*,g;DhxIA()RSTCEmpulfcodansri0t\n\te_ ";
  return static_cast<int>(rising.find(byte) + 1);
}

/// One byte of a literal, tested in many places at once.
struct Probe {
  Probe(const Literal& literal, size_t place)
      : offset(place),
        case_bit(literal.ignore_case && is_alpha(literal.text[place]) ? ' ' : '\0'),
        byte(static_cast<char>(literal.text[place] | case_bit)) {}

  size_t offset;
  char case_bit;
  char byte;
};

/// Moves `at` on in steps, up to `end`, to the first step in which both probes fit somewhere.
/// Returns a bit for each such place in it, the first lowest.
using Skip = uint64_t (*)(const char*& at, const char* end, Probe first, Probe second);

uint64_t skip_portable(const char*& at, const char* end, Probe first, Probe second) {
  using Bytes = char __attribute__((vector_size(16)));
  using Halves = uint64_t __attribute__((vector_size(16)));
  const auto fits = [](const char* start, Probe probe) {
    Bytes bytes;
    std::memcpy(&bytes, start + probe.offset, sizeof bytes);
    return std::bit_cast<Halves>((bytes | probe.case_bit) == probe.byte);
  };
  for (const char* step = at; step < end; step += step_size) {
    std::array<Halves, step_size / sizeof(Bytes)> both;
    for (size_t i = 0; i < both.size(); ++i)
      both[i] = fits(step + i * sizeof(Bytes), first) & fits(step + i * sizeof(Bytes), second);
    const Halves any = both[0] | both[1] | both[2] | both[3];
    if ((any[0] | any[1]) == 0) continue;
    uint64_t bits = 0;
    for (size_t i = 0; i < 2 * both.size(); ++i)
      bits |= ((both[i / 2][i % 2] & 0x8080808080808080U) * 0x0002040810204081U >> 56) << (8 * i);
    at = step;
    return bits;
  }
  at = end;
  return 0;
}

#ifdef __x86_64__

[[gnu::target("avx2")]] inline __m256i fits_avx2(const char* start, Probe probe) {
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(start + probe.offset));
  return _mm256_cmpeq_epi8(bytes | _mm256_set1_epi8(probe.case_bit), _mm256_set1_epi8(probe.byte));
}

[[gnu::target("avx2")]] uint64_t skip_avx2(const char*& at, const char* end, Probe first,
                                           Probe second) {
  for (const char* step = at; step < end; step += step_size) {
    const __m256i low = fits_avx2(step, first) & fits_avx2(step, second);
    const __m256i high = fits_avx2(step + 32, first) & fits_avx2(step + 32, second);
    if (_mm256_movemask_epi8(low | high) == 0) continue;
    at = step;
    return static_cast<uint32_t>(_mm256_movemask_epi8(low)) |
           static_cast<uint64_t>(_mm256_movemask_epi8(high)) << 32;
  }
  at = end;
  return 0;
}

#endif

Skip skip_for([[maybe_unused]] InstructionSet instructions) {
#ifdef __x86_64__
  if (instructions != InstructionSet::portable) return skip_avx2;
#endif
  return skip_portable;
}

/// Literals that share a stem, as the spellings of one name do, and the paths that hold it.
struct Family {
  struct Member {
    size_t literal = 0;
    size_t lead = 0;  ///< How much of it comes before the stem.
  };

  Literal stem;
  std::vector<Member> members;
};

std::vector<Family> families_of(const std::vector<Literal>& literals) {
  constexpr ptrdiff_t shortest_stem = 4;
  std::vector<Family> families;
  for (size_t index = 0; index < literals.size(); ++index) {
    const Literal& literal = literals[index];
    const auto shared_with = [&](const Family& family) -> ptrdiff_t {
      if (family.stem.ignore_case != literal.ignore_case) return 0;
      return std::ranges::mismatch(literal.text, family.stem.text).in1 - literal.text.begin();
    };
    const auto held = std::ranges::find_if(families, [&](const Family& one) {
      return one.stem.ignore_case == literal.ignore_case &&
             literal.text.find(one.stem.text) != std::string::npos;
    });
    if (held != families.end()) {
      held->members.push_back({index, literal.text.find(held->stem.text)});
      continue;
    }
    const auto family = std::ranges::find_if(
        families, [&](const Family& one) { return shared_with(one) >= shortest_stem; });
    if (family != families.end()) {
      family->stem.text.resize(static_cast<size_t>(shared_with(*family)));
      family->members.push_back({index});
    } else {
      families.push_back({literal, {{index}}});
    }
  }
  return families;
}

std::pair<Probe, Probe> probes_for(const Literal& literal) {
  std::vector<size_t> places(literal.text.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](size_t at) { return commonness(literal.text[at]); });
  const auto other = std::ranges::find_if(
      places, [&](size_t at) { return literal.text[at] != literal.text[places.front()]; });
  return {{literal, places.front()}, {literal, other != places.end() ? *other : places.back()}};
}

/// Looks for each family in turn, by the two rarest bytes of its stem.
class FewLiterals : public LiteralEngine {
 public:
  FewLiterals(const std::vector<Literal>& literals, std::vector<Family> families, Skip skip)
      : literals_(literals), families_(std::move(families)), skip_(skip) {
    for (const Family& family : families_) probes_.push_back(probes_for(family.stem));
  }

  void scan(std::string_view text, const Found& found) const override {
    for (size_t index = 0; index < families_.size(); ++index) {
      if (!scan_for(index, text, found)) return;
    }
  }

 private:
  /// False when `found` has stopped it.
  bool scan_for(size_t family, std::string_view text, const Found& found) const {
    const size_t size = families_[family].stem.text.size();
    if (text.size() < size) return true;
    const auto [first, second] = probes_[family];
    const auto goes_on_after = [&](const char* start) {
      const auto stem = static_cast<size_t>(start - text.data());
      return std::ranges::all_of(families_[family].members, [&](Family::Member member) {
        const Literal& literal = literals_[member.literal];
        const size_t begin = stem - member.lead;
        return stem < member.lead || !stands_at(literal, text, begin) ||
               found({{begin, begin + literal.text.size()}, member.literal});
      });
    };
    const size_t starts = text.size() - size + 1;
    const char* const rest = text.data() + (starts - starts % step_size);
    for (const char* at = text.data(); at < rest; at += step_size) {
      uint64_t places = skip_(at, rest, first, second);
      if (places == 0) break;
      for (; places != 0; places &= places - 1) {
        if (!goes_on_after(at + std::countr_zero(places))) return false;
      }
    }
    for (const char* at = rest; at < text.data() + starts; ++at) {
      if ((at[first.offset] | first.case_bit) == first.byte && !goes_on_after(at)) return false;
    }
    return true;
  }

  const std::vector<Literal>& literals_;
  std::vector<Family> families_;
  Skip skip_;
  std::vector<std::pair<Probe, Probe>> probes_;
};

}  // namespace

std::unique_ptr<LiteralEngine> few_literals_engine(const std::vector<Literal>& literals,
                                                   InstructionSet instructions) {
  // Vectorscan takes as long for one literal as this does for three families.
  constexpr size_t most_families = 3;
  if (literals.size() > most_few_literals) return nullptr;
  std::vector<Family> families = families_of(literals);
  if (families.size() > most_families) return nullptr;
  return std::make_unique<FewLiterals>(literals, std::move(families), skip_for(instructions));
}

}  // namespace rewright::match
