#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "rewright/match/word_scan.h"
#include "rewright/text/ascii.h"

namespace rewright::rules::spelling {

/// A few fixed words, compared without regard to case.
class WordSet {
 public:
  /// `words` is a literal, with a space between words.
  explicit WordSet(std::string_view words) : words_(split(words, ' ')), filter_(words_.size()) {
    for (const std::string_view word : words_) filter_.add(match::word_hash(word));
  }

  bool has(std::string_view word) const {
    return filter_.may_hold(match::word_hash(word)) &&
           std::any_of(words_.begin(), words_.end(), [&](std::string_view known) {
             return known.size() == word.size() && equals_ignoring_ascii_case(known, word);
           });
  }

 private:
  std::vector<std::string_view> words_;
  match::WordFilter filter_;
};

}  // namespace rewright::rules::spelling
