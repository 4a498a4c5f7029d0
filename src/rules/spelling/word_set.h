#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/match/word_scan.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::spelling {

/// A list in data/spelling.txt, compared without regard to case.
class WordSet {
 public:
  explicit WordSet(const std::string& name)
      : words_(word_list("spelling." + name).entries()), filter_(words_.size()) {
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
