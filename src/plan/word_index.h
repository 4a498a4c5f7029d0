#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plan/planned_tree.h"
#include "rewright/match/literal_set.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Which files hold the words that tree rules look for. Each of those rules may search before it
/// edits, and most have a pass of their own, but with this they read the tree only once in all.
class WordIndex {
 public:
  /// For a lone rule it does not pay to read ahead, and it knows only what note() tells it.
  WordIndex(const std::vector<std::string>& words, bool reads_ahead);

  /// Reads the files that are new to it or have been edited since. Without read-ahead it forgets
  /// all.
  void update(PlannedTree& tree, const Options& options);
  /// Takes the text of a file that it may not know yet. Threads may note different files.
  void note(size_t item, std::string_view text);

  /// Tells the files that lack some needles without reading them. Threads may share it.
  class Sieve {
   public:
    /// `index` may be null. It rules nothing out unless each needle holds one of its words.
    Sieve(const WordIndex* index, const match::Needles& needles);
    /// Only ever true for a text file. `item` is an index into PlannedTree::items(), and an empty
    /// `path` stands for any.
    bool rules_out(size_t item, std::string_view path) const;

   private:
    /// False when one of them holds no word.
    bool want(const std::vector<match::Literal>& needles);

    const WordIndex* index_;
    std::vector<bool> is_wanted_;  ///< By word.
    std::vector<match::Needles::PathTest> unknown_except_in_;
  };

 private:
  struct File {
    std::vector<uint32_t> words;
    size_t edit_rounds = SIZE_MAX;  ///< Its draft's, when it was read.
    bool is_known = false;          ///< False where a needle may match what `words` do not show.
  };

  void read(Item& item, size_t index, tree::Reader& reader, const Options& options);
  void add_words(File& file, std::string_view text) const;

  std::vector<match::Literal> words_;  ///< In lower case, the longest first.
  match::LiteralSet literals_;
  bool reads_ahead_;
  std::vector<File> files_;
};

}  // namespace rewright::plan
