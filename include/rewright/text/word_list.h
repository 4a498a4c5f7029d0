#pragma once

#include <string_view>

namespace rewright {

/// Whether `word` is one of `words`, a short list with single spaces between them.
constexpr bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return word.find(' ') == word.npos;
    }
  }
  return false;
}

}  // namespace rewright
