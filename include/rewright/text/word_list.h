#pragma once

#include <string_view>
#include <vector>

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

/// One of the files in data/, which are compiled in. In such a file a line that starts with `# `
/// gives a reason, and the lines below it the entries that are there for that reason: parted by
/// spaces, or in double quotes.
class WordList {
 public:
  explicit WordList(std::string_view source);

  bool contains(std::string_view word) const;
  /// Sorted.
  const std::vector<std::string_view>& entries() const { return entries_; }

 private:
  std::vector<std::string_view> entries_;
};

/// By the file's name without `.txt`.
const WordList& word_list(std::string_view name);

}  // namespace rewright
