#pragma once

#include <string>
#include <vector>

#include "rewright/tree/tree.h"

namespace rewright::discover {

struct SuggestOptions {
  std::vector<std::string> word_lists;  ///< Files of real words. With none, the system's.
  size_t max_file_size = SIZE_MAX;
  unsigned threads = 1;
};

struct Suggestion {
  std::string word;
  std::string correction;
  size_t word_count = 0;  ///< In the tree's docs.
  size_t correction_count = 0;
  std::string path;  ///< With `line`, one place where the word stands.
  size_t line = 0;
  bool is_doubtful = false;
};

struct Suggestions {
  std::vector<Suggestion> pairs;  ///< Best first, the doubtful ones last.
  std::vector<tree::Skipped> skipped;
  size_t files_scanned = 0;
};

/// Finds misspellings in the docs of the selected files, going by the vocabulary of the whole root.
/// Throws Error when there is no word list, or a file cannot be read.
Suggestions suggest(const tree::Tree& tree, const SuggestOptions& options);

/// A transform of one `spelling` rule, in which the doubtful pairs are comments.
std::string as_transform(const std::vector<Suggestion>& pairs);

}  // namespace rewright::discover
