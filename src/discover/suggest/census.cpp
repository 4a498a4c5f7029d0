#include "discover/suggest/census.h"

#include <algorithm>
#include <utility>

#include "rewright/finder/matches.h"
#include "rewright/match/word_scan.h"
#include "rewright/rules/prose.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::vocabulary {
namespace {

constexpr size_t most_sightings = 4;

// The earliest are kept, so that the result does not depend on which thread read which file.
void keep_earliest(std::vector<Sighting>& sightings, const Sighting& sighting) {
  sightings.insert(std::upper_bound(sightings.begin(), sightings.end(), sighting), sighting);
  if (sightings.size() > most_sightings) sightings.pop_back();
}

/// Whether only a space, or a line break and a comment's margin, lies between two words.
bool is_space_between_words(std::string_view gap) {
  return gap == " " ||
         std::all_of(gap.begin(), gap.end(), [](char c) { return is_one_of(c, " \t\n*#/"); });
}

}  // namespace

/// One pass over one document.
class Census::Reading {
 public:
  Reading(Census& census, const syntax::Document& document, size_t file, bool is_selected)
      : census_(census),
        facts_(census.evidence_),
        text_(document.text()),
        runs_(document.scopes().runs()),
        file_(file),
        is_selected_(is_selected),
        is_known_language_(document.language() != nullptr),
        classifier_(text_),
        matches_(document, suggested_rule_id, {}),
        positions_(text_) {}

  void run() {
    static const match::WordFilter every_word = match::WordFilter::every_word();
    match::scan_words(text_, match::WordCut::name_parts, every_word,
                      [this](Span word, uint64_t hash) { take(word, hash); });
    finish_sighting(0);
  }

 private:
  void take(Span word, uint64_t hash) {
    while (run_ + 1 < runs_.size() && runs_[run_ + 1].begin <= word.begin) ++run_;
    const syntax::Scopes scopes = runs_[run_].scopes;
    if (word.size() < shortest_word && scopes == syntax::scope::code) return;
    const bool is_whole =
        !is_name_byte(byte_at(text_, word.begin - 1)) && !is_name_byte(byte_at(text_, word.end));
    if (rules::prose_scope.admits(scopes)) {
      if (word.begin >= previous_.end) take_from_docs(word, hash, is_whole);
    } else if (!is_whole || (scopes & syntax::scope::sample) != 0) {
      facts_.add(Evidence::part_of_name(hash));
    } else if (scopes == syntax::scope::code && is_known_language_ && !is_in_sentence(word)) {
      facts_.add(Evidence::name(hash));
    }
  }

  /// Some text passes for code, such as a description in YAML. Three words in a row give it away.
  bool is_in_sentence(Span word) const {
    const auto is_spaced = [&](size_t space, size_t letter) {
      return byte_at(text_, space) == ' ' && is_lower(byte_at(text_, letter));
    };
    return is_spaced(word.begin - 1, word.begin - 2) && is_spaced(word.end, word.end + 1);
  }

  void take_from_docs(Span word, uint64_t hash, bool is_whole) {
    if (!is_whole && (is_word_before(text_, word.begin) || is_word_at(text_, word.end))) {
      facts_.add(Evidence::part_of_name(hash));
      return;
    }
    if (text_.substr(word.end).starts_with("'t") && !is_word_at(text_, word.end + 2)) {
      word.end += 2;
      hash = match::word_hash(word.of(text_));
    }
    const bool follows = is_space_between_words(Span{previous_.end, word.begin}.of(text_));
    const uint64_t before = follows ? previous_hash_ : 0;
    if (before != 0) facts_.add(Evidence::phrase(before, hash));
    finish_sighting(follows ? hash : 0);
    previous_ = word;
    previous_hash_ = hash;

    Usage& usage = census_.usage_of(word.of(text_), hash);
    if (usage.is_listed) {
      ++usage.count;
    } else {
      take_unlisted(word, hash, usage, before);
    }
  }

  void take_unlisted(Span word, uint64_t hash, Usage& usage, uint64_t before) {
    const rules::WordKind kind = classifier_.kind_of(word);
    if (kind == rules::WordKind::name) facts_.add(Evidence::part_of_name(hash));
    if (kind != rules::WordKind::word || rules::follows_escape(text_, word)) return;
    ++usage.count;
    if (std::exchange(usage.last_file, file_) != file_) ++usage.files;
    if (rules::is_set_off_by_case(text_, word) || classifier_.may_be_in_path(word) ||
        !classifier_.doubt_about(word).empty() || classifier_.is_in_foreign_text(word)) {
      ++usage.odd_count;
    } else if (is_selected_ && !classifier_.is_ignored(word) && !matches_.is_exempt(word)) {
      sighted_ = &usage;
      sighting_ = {file_, word.begin, positions_.at(word.begin).line, before};
    }
  }

  void finish_sighting(uint64_t after) {
    if (sighted_ == nullptr) return;
    sighting_.after = after;
    keep_earliest(std::exchange(sighted_, nullptr)->sightings, sighting_);
  }

  Census& census_;
  Evidence::Writer facts_;
  std::string_view text_;
  const std::vector<syntax::ScopeMap::Run>& runs_;
  size_t run_ = 0;
  size_t file_;
  bool is_selected_;
  bool is_known_language_;
  rules::WordClassifier classifier_;
  finder::Matches matches_;
  PositionCursor positions_;

  Span previous_;  ///< The last word of docs.
  uint64_t previous_hash_ = 0;
  Usage* sighted_ = nullptr;  ///< Whose sighting waits for the word after it.
  Sighting sighting_;
};

void Census::read(const syntax::Document& document, size_t file, bool is_selected) {
  Reading(*this, document, file, is_selected).run();
}

Usage& Census::usage_of(std::string_view word, uint64_t hash) {
  auto& [recent_hash, recent] = recent_[hash >> (64 - recent_bits)];
  if (recent != nullptr && recent_hash == hash) return *recent;
  Usage& usage = usages_[hash];
  if (usage.word.empty()) {
    usage.word = ascii_lowercase(word);
    usage.is_listed = list_.has(word);
  }
  recent_hash = hash;
  recent = &usage;
  return usage;
}

void Census::absorb(const Census& other) {
  for (const auto& [hash, theirs] : other.usages_) {
    const auto [place, is_new] = usages_.try_emplace(hash, theirs);
    if (is_new) continue;
    Usage& ours = place->second;
    ours.count += theirs.count;
    ours.files += theirs.files;
    ours.odd_count += theirs.odd_count;
    for (const Sighting& sighting : theirs.sightings) keep_earliest(ours.sightings, sighting);
  }
}

const Usage* Census::find(std::string_view word) const {
  const auto found = usages_.find(match::word_hash(word));
  return found == usages_.end() ? nullptr : &found->second;
}

}  // namespace rewright::discover::vocabulary
