#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "discover/suggest/evidence.h"
#include "discover/suggest/word_list.h"
#include "rewright/syntax/document.h"

namespace rewright::discover::vocabulary {

constexpr std::string_view suggested_rule_id = "suggested";
constexpr size_t shortest_word = 3;

/// A place where a word stands in a sentence.
struct Sighting {
  size_t file = 0;
  size_t offset = 0;
  size_t line = 0;
  uint64_t before = 0;  ///< The hashes of the words beside it, or 0.
  uint64_t after = 0;

  bool operator<(const Sighting& other) const {
    return file != other.file ? file < other.file : offset < other.offset;
  }
};

/// How docs use one word.
struct Usage {
  std::string word;  ///< In lower case.
  bool is_listed = false;
  size_t count = 0;

  // Only for a word that is not listed:
  size_t files = 0;
  size_t last_file = SIZE_MAX;
  size_t odd_count = 0;             ///< Written as a proper name or an acronym, or not in English.
  std::vector<Sighting> sightings;  ///< The first few others, in the selected files.
};

/// Counts the words in docs. Each thread has one, and they share the evidence.
class Census {
 public:
  Census(const WordList& list, Evidence& evidence) : list_(list), evidence_(evidence) {}
  Census(const Census&) = delete;
  Census& operator=(const Census&) = delete;

  /// `file` is the document's number. One that is not selected gives no sightings.
  void read(const syntax::Document& document, size_t file, bool is_selected);
  void absorb(const Census& other);

  const std::unordered_map<uint64_t, Usage>& usages() const { return usages_; }
  /// Null for a word that the docs do not use.
  const Usage* find(std::string_view word) const;
  const WordList& list() const { return list_; }
  const Evidence& evidence() const { return evidence_; }

 private:
  class Reading;
  static constexpr int recent_bits = 13;

  Usage& usage_of(std::string_view word, uint64_t hash);

  const WordList& list_;
  Evidence& evidence_;
  std::unordered_map<uint64_t, Usage> usages_;  ///< By the word's hash.
  /// A cache in front of usages_, whose nodes lie all over memory.
  std::vector<std::pair<uint64_t, Usage*>> recent_{size_t{1} << recent_bits};
};

}  // namespace rewright::discover::vocabulary
