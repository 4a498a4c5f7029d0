#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::discover::vocabulary {

/// The real words, without regard to case.
class WordList {
 public:
  /// Reads files of one word a line; with none, the system's. Throws Error when it cannot.
  explicit WordList(const std::vector<std::string>& paths);

  bool has(std::string_view word) const;

 private:
  std::vector<uint64_t> hashes_;  ///< Sorted.
};

/// The largest American and British lists in a folder such as /usr/share/dict, else its `words`.
/// Throws Error when it has none.
std::vector<std::string> system_word_lists(const std::string& folder);

}  // namespace rewright::discover::vocabulary
