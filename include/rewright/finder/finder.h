#pragma once

#include <string_view>

#include "rewright/finder/matches.h"
#include "rewright/match/needles.h"
#include "rewright/syntax/document.h"

namespace rewright::finder {

/// What a rule key does: a pure function from a document to matches. Threads share it.
class Finder {
 public:
  virtual ~Finder() = default;

  /// find() must add nothing for a file that lacks these, unless it always_reads() that file.
  virtual match::Needles needles() const = 0;
  virtual void find(const syntax::Document& document, Matches& matches) const = 0;

  /// When true, find() gets all the code cells of a notebook as one document, so that names carry
  /// from cell to cell, and each Markdown cell as another. All have the notebook's path.
  virtual bool reads_cells_together() const { return false; }

  /// False when its edits only follow from another finder's, and so do not count for `expect`.
  virtual bool counts_matches() const { return true; }

  /// When true, a line that a match is to delete has no code but matches, so its strings are
  /// theirs.
  virtual bool matches_own_their_strings() const { return false; }

  /// Only for a finder that a TreeRule made.
  virtual bool always_reads(std::string_view /*path*/) const { return false; }
  /// When true, find() also sees excluded files, and what it would change there is reported.
  /// Only for a finder that a TreeRule made.
  virtual bool reports_in_excluded_files() const { return false; }
};

}  // namespace rewright::finder
