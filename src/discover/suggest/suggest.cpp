#include "rewright/discover/suggest.h"

#include <fmt/format.h>

#include <deque>

#include "discover/suggest/verdicts.h"
#include "rewright/text/encoding.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/tree/parallel.h"

namespace rewright::discover {
namespace vocabulary {
namespace {

enum class Outcome : uint8_t { passed_over, read, too_large };

Outcome read_entry(const tree::Entry& entry, size_t index, size_t max_size, tree::Reader& reader,
                   Census& census) {
  if (entry.kind != tree::Kind::file || entry.role == tree::Entry::Role::excluded) {
    return Outcome::passed_over;
  }
  const tree::Reader::Content content = reader.read(entry.path, max_size);
  if (content.status == tree::Reader::Status::too_large) return Outcome::too_large;
  if (content.status == tree::Reader::Status::missing || looks_binary(content.bytes)) {
    return Outcome::passed_over;
  }
  const DecodedText decoded(content.bytes);
  census.read(syntax::Document(entry.path, decoded.text()), index,
              entry.role == tree::Entry::Role::selected);
  return Outcome::read;
}

}  // namespace
}  // namespace vocabulary

Suggestions suggest(const tree::Tree& tree, const SuggestOptions& options) {
  using namespace vocabulary;
  const WordList list(options.word_lists);
  tree::Listing listing = tree.list(tree::Tree::Extent::whole_root, options.threads);
  if (!listing.errors.empty()) throw Error(listing.errors.front());
  const std::vector<tree::Entry>& entries = listing.entries;

  Evidence evidence(entries.size());
  std::deque<Census> censuses;
  while (censuses.size() < options.threads) censuses.emplace_back(list, evidence);
  tree::WorkerReaders readers(tree, options.threads);
  std::vector<Outcome> outcomes(entries.size());
  tree::parallel_for(entries.size(), options.threads, [&](size_t index, unsigned worker) {
    outcomes[index] = read_entry(entries[index], index, options.max_file_size, readers.of(worker),
                                 censuses[worker]);
  });
  for (; censuses.size() > 1; censuses.pop_back()) censuses.front().absorb(censuses.back());

  Suggestions suggestions{.skipped = std::move(listing.skipped)};
  for (size_t index = 0; index < entries.size(); ++index) {
    if (outcomes[index] == Outcome::read) ++suggestions.files_scanned;
    if (outcomes[index] == Outcome::too_large) {
      suggestions.skipped.push_back({entries[index].path, "larger than --max-filesize"});
    }
  }
  for (const Verdict& verdict : find_misspellings(censuses.front())) {
    const Sighting& first = verdict.word->sightings.front();
    suggestions.pairs.push_back({verdict.word->word, verdict.correction->word, verdict.word->count,
                                 verdict.correction->count, entries[first.file].path, first.line,
                                 verdict.is_doubtful});
  }
  return suggestions;
}

std::string as_transform(const std::vector<Suggestion>& pairs) {
  std::string lines;
  bool among_doubtful = false;
  for (const Suggestion& pair : pairs) {
    if (pair.is_doubtful && !among_doubtful) {
      lines += "\n        // Doubtful. Take the slashes off those that are right.\n";
      among_doubtful = true;
    }
    const std::string entry = fmt::format("{}{}: {},", pair.is_doubtful ? "// " : "",
                                          json_string(pair.word), json_string(pair.correction));
    lines += fmt::format("        {:<40} // {} against {}, at {}:{}\n", entry, pair.word_count,
                         pair.correction_count, printable(pair.path), pair.line);
  }
  return fmt::format(R"({{
  "description": "Fix the misspellings that the tree's own vocabulary gives away",
  "rules": [
    {{
      "id": "{}",
      // After each pair: how often the docs have either word, and one place to look.
      "spelling": {{
{}      }}
    }}
  ]
}}
)",
                     vocabulary::suggested_rule_id, lines);
}

}  // namespace rewright::discover
