#include "rules/spelling/dictionary.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "rewright/rules/prose.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::spelling {
namespace {

std::string folded(std::string_view word) {
  if (is_ascii(word)) return ascii_lowercase(word);
  std::string lower = to_lowercase(word);
  for (size_t at = 0; (at = lower.find(curly_apostrophe, at)) != std::string::npos;) {
    lower.replace(at, curly_apostrophe.size(), "'");
  }
  return lower;
}

/// The next run of letters outside ASCII, which the word scan does not see. Empty at the end.
Span next_non_ascii_run(std::string_view text, size_t offset) {
  Span run{offset, offset};
  while (run.end < text.size()) {
    const Character character = character_at(text, run.end);
    const bool belongs = character.size > 1 && is_letter(character.code);
    if (!belongs && !run.empty()) break;
    run.end += character.size;
    if (!belongs)
      run.begin = run.end = skip_while(text, run.end, [](char c) { return is_ascii(c); });
  }
  return run;
}

uint64_t non_ascii_hash(std::string_view run) { return match::word_hash(to_lowercase(run)); }

std::optional<Span> widened(std::string_view text, Span span, size_t before, size_t after) {
  for (; before > 0; --before) {
    if (span.begin == 0) return std::nullopt;
    span.begin -= character_before(text, span.begin).size;
  }
  for (; after > 0; --after) {
    if (span.end == text.size()) return std::nullopt;
    span.end += character_at(text, span.end).size;
  }
  return span;
}

void keep_longest(std::vector<Hit>& hits) {
  std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
    return a.span.begin != b.span.begin ? a.span.begin < b.span.begin : a.span.end > b.span.end;
  });
  size_t kept = 0;
  for (const Hit& hit : hits) {
    if (kept == 0 || hits[kept - 1].span.end <= hit.span.begin) hits[kept++] = hit;
  }
  hits.resize(kept);
}

/// A lone string is a word, such as "node.js" or "and/or", unless it can only be a dictionary.
bool names_dictionaries(const RuleSpec& spec) {
  if (!spec.subject.is(Value::Type::string)) return spec.subject.is(Value::Type::list);
  if (spec.object.find("to") != nullptr || spec.object.find("delete") != nullptr) return false;
  const std::string name = spec.text_of(spec.subject);
  return name == "codespell" || name.starts_with('/') || name.starts_with("./") ||
         name.starts_with("../") ||
         is_among(ascii_lowercase(extension(name)), ".txt .dic .dict .list .lst .words .csv .tsv");
}

}  // namespace

Dictionary::Dictionary(const RuleSpec& spec) {
  if (names_dictionaries(spec)) {
    for (const std::string_view key : {"to", "delete"}) {
      if (const Value* action = spec.object.find(key)) {
        action->fail("the dictionaries already say what to write",
                     "remove this, or give a single word");
      }
    }
    if (spec.subject.as_strings().empty()) {
      spec.subject.fail("the list names no dictionary", "name a file, or \"codespell\"");
    }
    for (const Value* name : spec.subject.as_strings()) read_file(spec.load_dictionary(*name));
  } else {
    for (Pair& pair : spec.pairs()) {
      add(pair.to ? Entry::Kind::pair : Entry::Kind::bare, keep(std::move(pair.from)),
          keep(pair.to.value_or("")), pair.from_value->location);
    }
  }
  if (const Value* allow = spec.object.find("allow")) {
    for (const Value* word : allow->as_strings()) {
      add(Entry::Kind::allowed, keep(spec.text_of(*word)), {}, word->location);
    }
  }
  for (const std::string& word : spec.allowed_words) {
    // codespell takes any line, such as a comment. What is no word cannot be in the dictionary.
    if (word.size() > match::longest_word || std::ranges::none_of(word, is_alpha)) continue;
    add(Entry::Kind::allowed, keep(word), {}, spec.subject.location);
  }
  build_table();
  if (const Value* general = spec.object.find("general")) {
    is_general_english_ = general->as_bool();
    return;
  }
  constexpr size_t fewest_general = 1000;
  is_general_english_ = plain_.size() >= fewest_general &&
                        std::any_of(plain_.rbegin(), plain_.rend(), [](const Entry& entry) {
                          return entry.correction() == "which";
                        });
}

void Dictionary::read_file(const std::shared_ptr<const Source>& file) {
  files_.push_back(file);
  const std::string_view text = file->text;
  const bool is_all_utf8 = is_valid_utf8(text);
  constexpr size_t short_line = 16;
  plain_.reserve(plain_.size() + text.size() / short_line);
  for (Location at{file, 0}; at.offset < text.size();) {
    const size_t end = line_end(text, at.offset);
    const std::string_view line = trim(text.substr(at.offset, end - at.offset));
    if (!line.empty() && line.front() != '#') {
      if (!is_all_utf8 && !is_valid_utf8(line)) {
        at.fail("this line is not UTF-8", "save the dictionary as UTF-8");
      }
      const size_t arrow = line.find("->");
      if (arrow == std::string_view::npos || arrow + 2 == line.size() ||
          line.find("->", arrow + 2) != std::string_view::npos) {
        at.fail("this line is not a dictionary entry", "write each as wrong->right, one a line");
      }
      add(Entry::Kind::listed, trim_right(line.substr(0, arrow)), trim_left(line.substr(arrow + 2)),
          at);
    }
    at.offset = end + 1;
  }
}

std::string_view Dictionary::keep(std::string text) { return kept_.emplace_back(std::move(text)); }

void Dictionary::add(Entry::Kind kind, std::string_view word, std::string_view correction,
                     const Location& location) {
  if (word.size() > match::longest_word) {
    location.fail(
        fmt::format("{} is too long for a word", in_quotes(word)),
        fmt::format("the limit is {} bytes; a \"text\" rule has none", match::longest_word));
  }
  if (!word.empty() && std::all_of(word.begin(), word.end(), [](char c) { return is_alpha(c); })) {
    plain_.emplace_back(kind, word, correction);
  } else if (!add_irregular({kind, word, correction})) {
    location.fail(fmt::format("{} is not a word", in_quotes(word)),
                  "give it a letter, or use a \"text\" rule");
  }
}

bool Dictionary::add_irregular(const Entry& entry) {
  static const match::WordFilter every_word = match::WordFilter::every_word();
  std::string key = folded(entry.word());
  Span anchor;
  uint64_t hash = 0;
  match::scan_words(key, match::WordCut::whole_runs, every_word, [&](Span run, uint64_t run_hash) {
    if (run.size() <= anchor.size()) return;
    anchor = run;
    hash = run_hash;
  });
  has_letter_anchors_ |= anchor.size() == 1;
  if (anchor.empty()) {
    anchor = next_non_ascii_run(key, 0);
    if (anchor.empty()) return false;
    hash = non_ascii_hash(anchor.of(key));
    has_non_ascii_anchors_ = true;
  }
  const std::string_view view = key;
  const Overhang overhang{count_characters(view.substr(0, anchor.begin)),
                          count_characters(view.substr(anchor.end)), byte_at(view, anchor.end)};
  if (overhang.before > 0) bytes_before_.set(static_cast<unsigned char>(view[anchor.begin - 1]));
  if (overhang.after > 0) bytes_after_.set(static_cast<unsigned char>(overhang.next));
  std::vector<Overhang>& overhangs = overhangs_[hash];
  if (std::find(overhangs.begin(), overhangs.end(), overhang) == overhangs.end())
    overhangs.push_back(overhang);
  irregular_.insert_or_assign(std::move(key), entry);
  return true;
}

void Dictionary::build_table() {
  filter_ = match::WordFilter(plain_.size() + overhangs_.size());
  slot_shift_ = std::countl_zero(uint64_t{plain_.size() * 2} | 1);
  slots_.resize(size_t{1} << (64 - slot_shift_));
  number_mask_ = static_cast<uint32_t>(std::bit_ceil(plain_.size() + 1) - 1);
  filter_.may_hold_letters = has_letter_anchors_;
  uint32_t number = 0;
  for (const Entry& entry : plain_) {
    filter_.may_hold_letters |= entry.word().size() == 1;
    const uint64_t hash = match::word_hash(entry.word());
    filter_.add(hash);
    slots_[slot_of(entry.word(), hash)] = tag_of(hash) | ++number;
  }
  for (const auto& anchor : overhangs_) filter_.add(anchor.first);
  if (plain_.size() > 3 || !irregular_.empty()) return;
  std::vector<match::Literal> words;
  words.reserve(plain_.size());
  for (const Entry& entry : plain_) words.push_back({std::string(entry.word()), true});
  few_words_.emplace(std::move(words));
}

/// Whether they stand only within longer runs of letters. That is far quicker to see than all
/// words.
bool Dictionary::lacks_few_words(std::string_view text) const {
  bool lacks = true;
  few_words_->scan(text, [&](match::LiteralSet::Occurrence word) {
    const bool follows_letter =
        is_alpha(byte_at(text, word.span.begin - 1)) && byte_at(text, word.span.begin - 2) != '\\';
    return lacks = follows_letter || is_alpha(byte_at(text, word.span.end));
  });
  return lacks;
}

size_t Dictionary::slot_of(std::string_view word, uint64_t hash) const {
  size_t slot = hash >> slot_shift_;
  const auto is_another = [&](uint32_t held) {
    return (held & ~number_mask_) != tag_of(hash) ||
           !equals_ignoring_ascii_case(plain_[(held & number_mask_) - 1].word(), word);
  };
  while (slots_[slot] != 0 && is_another(slots_[slot])) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

/// Most anchors are common words, such as the `does` of "does'nt".
bool Dictionary::may_be_anchor(std::string_view text, Span word) const {
  const auto may_be_in = [&](const std::bitset<256>& bytes, size_t offset) {
    const char c = byte_at(text, offset);
    return !is_ascii(c) || is_alpha(c) || bytes[static_cast<unsigned char>(c)];
  };
  return may_be_in(bytes_before_, word.begin - 1) || may_be_in(bytes_after_, word.end);
}

void Dictionary::add_irregular_hits(std::string_view text, Span anchor, uint64_t hash,
                                    std::vector<Hit>& hits) const {
  const auto overhangs = overhangs_.find(hash);
  if (overhangs == overhangs_.end()) return;
  const char next = byte_at(text, anchor.end);
  for (const Overhang& overhang : overhangs->second) {
    if (overhang.after > 0 && is_ascii(next) && next != overhang.next) continue;
    const std::optional<Span> span = widened(text, anchor, overhang.before, overhang.after);
    if (!span || (overhang.after > 0 && is_lower(byte_at(text, span->end)))) continue;
    const auto found = irregular_.find(folded(span->of(text)));
    if (found != irregular_.end()) hits.push_back({*span, &found->second});
  }
}

// For many words the word scan is as quick as a prefilter, and needs no compiling. But many rules
// of one word each can share a prefilter.
match::Needles Dictionary::needles(match::WordCut cut) const {
  constexpr size_t most_needles = 16;
  if (plain_.size() + irregular_.size() > most_needles) return match::Needles::every_file();
  match::Needles needles;
  for (const Entry& entry : plain_) needles.add_word(entry.word(), cut);
  for (const auto& [word, entry] : irregular_) {
    // An apostrophe may be a curly one.
    needles.add(word.substr(0, word.find('\'')), true);
  }
  return needles;
}

std::vector<Hit> Dictionary::hits(std::string_view text, match::WordCut cut) const {
  std::vector<Hit> found;
  if (few_words_ && cut == match::WordCut::whole_runs && lacks_few_words(text)) return found;
  match::scan_words(text, cut, filter_, [&](Span word, uint64_t hash) {
    if (const uint32_t number = slots_[slot_of(word.of(text), hash)] & number_mask_) {
      found.push_back({word, &plain_[number - 1]});
    }
    if (may_be_anchor(text, word)) add_irregular_hits(text, word, hash, found);
  });
  if (has_non_ascii_anchors_ && !is_ascii(text)) {
    for (Span run; !(run = next_non_ascii_run(text, run.end)).empty();) {
      add_irregular_hits(text, run, non_ascii_hash(run.of(text)), found);
    }
  }
  keep_longest(found);
  std::erase_if(found, [](const Hit& hit) { return hit.entry->kind() == Entry::Kind::allowed; });
  return found;
}

}  // namespace rewright::rules::spelling
