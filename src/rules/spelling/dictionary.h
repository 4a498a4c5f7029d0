#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rewright/match/literal_set.h"
#include "rewright/match/needles.h"
#include "rewright/match/word_scan.h"
#include "rewright/rules/rule_spec.h"

namespace rewright::rules::spelling {

/// What a rule says about one word.
class Entry {
 public:
  enum class Kind : uint8_t {
    pair,     ///< Written in the rule, with its correction.
    listed,   ///< From a dictionary file. A comma in the correction makes it mere advice.
    bare,     ///< The rule has no `to`.
    allowed,  ///< Not to be touched.
  };

  Entry(Kind kind, std::string_view word, std::string_view correction)
      : word_(word.data()),
        correction_(correction.data()),
        correction_size_(static_cast<uint32_t>(correction.size())),
        word_size_(static_cast<uint8_t>(word.size())),
        kind_(kind) {}

  Kind kind() const { return kind_; }
  std::string_view word() const { return {word_, word_size_}; }
  std::string_view correction() const { return {correction_, correction_size_}; }

 private:
  // Packed, because filling fresh pages is much of the time that a large dictionary takes to load.
  const char* word_;
  const char* correction_;
  uint32_t correction_size_;
  uint8_t word_size_;
  Kind kind_;
};

struct Hit {
  Span span;
  const Entry* entry = nullptr;
};

/// A rule's words, matched without regard to case or to the shape of an apostrophe. Of two entries
/// for one word, the later counts.
class Dictionary {
 public:
  /// Throws a located Error for a bad entry.
  explicit Dictionary(const RuleSpec& spec);

  /// Where the entries stand in `text`: in order, the longer of two that overlap. A hit may be
  /// only a part of a word or name.
  std::vector<Hit> hits(std::string_view text, match::WordCut cut) const;

  /// Every file, unless it has only a few words.
  match::Needles needles(match::WordCut cut) const;

  /// True for a list of English misspellings at large, as opposed to one made for a tree.
  bool is_general_english() const { return is_general_english_; }

 private:
  /// How many characters an irregular entry has on each side of the letters that the scan finds.
  struct Overhang {
    size_t before = 0;
    size_t after = 0;
    char next = 0;  ///< The byte after the letters, when `after` is not 0.

    bool operator==(const Overhang&) const = default;
  };

  void read_file(const std::shared_ptr<const Source>& file);
  std::string_view keep(std::string text);
  void add(Entry::Kind kind, std::string_view word, std::string_view correction,
           const Location& location);
  bool add_irregular(const Entry& entry);
  void build_table();
  size_t slot_of(std::string_view word, uint64_t hash) const;
  uint32_t tag_of(uint64_t hash) const { return static_cast<uint32_t>(hash >> 8) & ~number_mask_; }
  bool lacks_few_words(std::string_view text) const;
  bool may_be_anchor(std::string_view text, Span word) const;
  void add_irregular_hits(std::string_view text, Span anchor, uint64_t hash,
                          std::vector<Hit>& hits) const;

  std::vector<std::shared_ptr<const Source>> files_;
  std::deque<std::string> kept_;

  // Words of ASCII letters, which are nearly all.
  std::vector<Entry> plain_;
  std::vector<uint32_t> slots_;  ///< Open addressing. An index into plain_ plus one, or 0.
  int slot_shift_ = 0;
  uint32_t number_mask_ = 0;  ///< A slot's other bits are of the hash, and spare most comparisons.

  // The others, such as "does'nt", are found by way of an anchor: their longest run of letters.
  std::unordered_map<std::string, Entry> irregular_;
  std::unordered_map<uint64_t, std::vector<Overhang>> overhangs_;  ///< By the anchor's hash.
  /// The bytes that some entry has just before its anchor, and just after.
  std::bitset<256> bytes_before_;
  std::bitset<256> bytes_after_;
  bool has_letter_anchors_ = false;
  bool has_non_ascii_anchors_ = false;

  match::WordFilter filter_{0};
  std::optional<match::LiteralSet> few_words_;  ///< Set when it has only a few, all plain.
  bool is_general_english_ = false;
};

}  // namespace rewright::rules::spelling
