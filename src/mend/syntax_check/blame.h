#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rewright/mend/syntax_check.h"

namespace rewright::mend {

/// Indexes into an EditSet, rising.
using EditIndexes = std::vector<size_t>;
using Failure = std::optional<std::string>;

/// Tries a text with only some of its edits.
struct Trial {
  std::function<Failure(const EditIndexes& made)> run;
  size_t cost = 0;  ///< In bytes of lexing, or the time that those take.
};

/// Finds the edits at fault by trying them in ever smaller sets. All trials on a file cost from
/// one allowance, which keeps the time linear; when it is spent, edits that look alike are tried
/// and blamed together.
class Blame {
 public:
  Blame(const syntax::Document& before, const EditSet& edits);

  /// `suspects` together have the `problem`, and without any of them there is none.
  void find(const EditIndexes& suspects, const std::string& problem, const Trial& trial);

  /// The edits that have not been blamed.
  EditIndexes cleared() const;
  bool is_empty() const { return breaks_.empty(); }
  std::vector<SyntaxBreak> take();

 private:
  class Search;

  const syntax::Document& before_;
  const EditSet& edits_;
  size_t allowance_;
  std::vector<SyntaxBreak> breaks_;
};

EditSet only(const EditSet& edits, const EditIndexes& made);

}  // namespace rewright::mend
