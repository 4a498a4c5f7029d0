#include "rewright/match/needles.h"

#include "rewright/text/ascii.h"

namespace rewright::match {

Needles Needles::every_file() {
  Needles needles;
  needles.every_file_ = true;
  return needles;
}

void Needles::add(std::string_view text, bool ignore_case) {
  // A longer literal filters no better, and takes longer to compile.
  constexpr size_t longest_needle = 128;
  const auto reads_the_same = [&](char c) {
    return c != '\n' && c != '\0' && (is_ascii(c) || !ignore_case);
  };
  std::string_view best;
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = skip_while(text, begin, reads_the_same);
    if (end - begin > best.size()) best = text.substr(begin, end - begin);
    begin = end + 1;
  }
  if (best.empty()) {
    every_file_ = true;
    return;
  }
  best = best.substr(0, longest_needle);
  literals_.push_back({std::string(best), ignore_case});
  if (!ignore_case) return;
  // Unicode folds the Kelvin sign to k, and the long s to s.
  if (best.find_first_of("kK") != std::string_view::npos) literals_.push_back({"\u212A"});
  if (best.find_first_of("sS") != std::string_view::npos) literals_.push_back({"\u017F"});
}

void Needles::add(const Needles& alternatives) {
  every_file_ |= alternatives.every_file_;
  literals_.insert(literals_.end(), alternatives.literals_.begin(), alternatives.literals_.end());
  restricted_.insert(restricted_.end(), alternatives.restricted_.begin(),
                     alternatives.restricted_.end());
}

void Needles::add_word(std::string_view word, WordCut cut) {
  literals_.push_back({std::string(word), true, cut});
}

void Needles::add_except_in(PathTest is_spared, std::span<const std::string_view> texts) {
  Needles some;
  for (const std::string_view text : texts) some.add(text);
  every_file_ |= some.every_file_;
  restricted_.push_back({is_spared, std::move(some.literals_)});
}

}  // namespace rewright::match
