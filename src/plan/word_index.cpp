#include "plan/word_index.h"

#include <algorithm>
#include <set>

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

WordIndex::WordIndex(const std::vector<std::string>& words)
    : words_(longest_first(words)), literals_(words_, match::LiteralSet::Report::at_least_once) {}

void WordIndex::update(PlannedTree& tree, const Options& options) {
  files_.resize(tree.items().size());
  for_each_file(tree, options, [&](Item& item, tree::Reader& reader) {
    File& file = files_[tree.index_of(item)];
    const size_t edit_rounds = item.draft ? item.draft->edit_rounds : 0;
    if (!item.moved_to.empty() || !item.is_listed) {
      file = {};
    } else if (file.edit_rounds != edit_rounds) {
      file = {.edit_rounds = edit_rounds};
      read(item, reader, options, file);
    }
  });
}

void WordIndex::read(Item& item, tree::Reader& reader, const Options& options, File& file) const {
  const std::optional<std::string_view> bytes = read_if_text(item, reader, options);
  if (!bytes || !reads_as_its_bytes(item.path(), *bytes)) return;
  std::optional<Workpiece> piece;
  if (item.draft && !item.draft->text_edits.empty()) piece.emplace(item, *bytes);
  if (piece && !piece->is_unicode()) return;
  literals_.scan(piece ? piece->text() : *bytes, [&](match::LiteralSet::Occurrence occurrence) {
    const auto word = static_cast<uint32_t>(occurrence.literal);
    if (std::ranges::find(file.words, word) == file.words.end()) file.words.push_back(word);
    return true;
  });
  file.is_known = true;
}

WordIndex::Sieve::Sieve(const WordIndex* index, const match::Needles& needles)
    : index_(needles.takes_every_file() ? nullptr : index) {
  if (index_ == nullptr) return;
  is_wanted_.resize(index_->words_.size());
  for (const auto& [counts_in, literals] : needles.restricted()) {
    if (!want(literals)) unknown_in_.push_back(counts_in);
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
         std::ranges::none_of(unknown_in_,
                              [&](auto counts_in) { return path.empty() || counts_in(path); });
}

}  // namespace rewright::plan
