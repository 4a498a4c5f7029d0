#include "plan/word_index.h"

#include <algorithm>
#include <set>
#include <utility>

#include "plan/pass.h"
#include "plan/rule_view.h"
#include "rewright/text/ascii.h"

namespace rewright::plan {
namespace {

std::vector<match::Literal> longest_first(const std::vector<std::string>& words) {
  std::set<std::string> distinct;
  for (const std::string& word : words) {
    match::Needles needles;
    needles.add(word, true);
    for (const match::Literal& part : needles.literals())
      distinct.insert(ascii_lowercase(part.text));
  }
  std::vector<match::Literal> literals;
  literals.reserve(distinct.size());
  for (const std::string& word : distinct) literals.push_back({word, true});
  std::ranges::stable_sort(literals, std::greater(),
                           [](const match::Literal& word) { return word.text.size(); });
  return literals;
}

}  // namespace

WordIndex::WordIndex(const std::vector<std::string>& words, bool reads_ahead)
    : words_(longest_first(words)),
      literals_(words_, match::LiteralSet::Report::at_least_once),
      reads_ahead_(reads_ahead) {}

void WordIndex::update(PlannedTree& tree, const Options& options) {
  if (!reads_ahead_) return files_.assign(tree.items().size(), {});
  files_.resize(tree.items().size());
  const auto rounds_of = [](const Item& item) { return item.draft ? item.draft->edit_rounds : 0; };
  const auto is_indexed = [](const Item& item) { return item.moved_to.empty() && item.is_listed; };
  const auto is_due = [&](const Item& item) {
    return !is_indexed(item) || files_[tree.index_of(item)].edit_rounds != rounds_of(item);
  };
  for_each_file(tree, options, is_due, [&](Item& item, tree::Reader& reader) {
    File& file = files_[tree.index_of(item)] = {};
    if (!is_indexed(item)) return;
    file.edit_rounds = rounds_of(item);
    read(item, tree.index_of(item), reader, options);
  });
}

void WordIndex::read(Item& item, size_t index, tree::Reader& reader, const Options& options) {
  File& file = files_[index];
  bool is_plain = false;
  bool has_seen_end = false;
  size_t first_size = 0;
  const auto sieve = [&](std::string_view piece, bool is_first) {
    using Interest = tree::Reader::Interest;
    if (is_first) {
      is_plain = !looks_binary(piece) && reads_as_its_bytes(item.path(), piece);
      first_size = piece.size();
    }
    if (!is_plain) return Interest::none;
    add_words(file, piece);
    has_seen_end = piece.size() < first_size;
    return Interest::none_so_far;
  };
  const std::optional<std::string_view> bytes = read_if_text(item, reader, options, sieve);
  // Without the short last piece, reading has failed on the way.
  file.is_known = !bytes && has_seen_end;
  if (!bytes || !reads_as_its_bytes(item.path(), *bytes)) return;
  std::optional<Workpiece> piece;
  if (item.is_edited()) piece.emplace(item, *bytes);
  if (!piece || piece->is_unicode()) note(index, piece ? piece->text() : *bytes);
}

void WordIndex::note(size_t item, std::string_view text) {
  File& file = files_[item];
  if (!std::exchange(file.is_known, true)) add_words(file, text);
}

void WordIndex::add_words(File& file, std::string_view text) const {
  literals_.scan(text, [&](match::LiteralSet::Occurrence occurrence) {
    const auto word = static_cast<uint32_t>(occurrence.literal);
    if (std::ranges::find(file.words, word) == file.words.end()) file.words.push_back(word);
    return true;
  });
}

WordIndex::Sieve::Sieve(const WordIndex* index, const match::Needles& needles)
    : index_(needles.takes_every_file() ? nullptr : index) {
  if (index_ == nullptr) return;
  is_wanted_.resize(index_->words_.size());
  for (const auto& [is_spared, literals] : needles.restricted()) {
    if (!want(literals)) unknown_except_in_.push_back(is_spared);
  }
  if (!want(needles.literals())) index_ = nullptr;
}

bool WordIndex::Sieve::want(const std::vector<match::Literal>& needles) {
  const std::vector<match::Literal>& words = index_->words_;
  return std::ranges::all_of(needles, [&](const match::Literal& needle) {
    const std::string lower = ascii_lowercase(needle.text);
    const auto word = std::ranges::find_if(
        words, [&](const match::Literal& one) { return lower.find(one.text) != lower.npos; });
    if (word != words.end()) is_wanted_[static_cast<size_t>(word - words.begin())] = true;
    return word != words.end();
  });
}

bool WordIndex::Sieve::rules_out(size_t item, std::string_view path) const {
  if (index_ == nullptr) return false;
  const File& file = index_->files_[item];
  return file.is_known &&
         std::ranges::none_of(file.words, [&](uint32_t word) { return is_wanted_[word]; }) &&
         std::ranges::none_of(unknown_except_in_,
                              [&](auto is_spared) { return path.empty() || !is_spared(path); });
}

}  // namespace rewright::plan
