#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "discover/learn/patch.h"
#include "rewright/text/edit.h"

namespace rewright::discover::learning {

/// Whole lines, and what the diff makes of them: one line, or several that trade words.
struct Stretch {
  std::string text;
  std::string goal;
};

/// A whole file, or one hunk as a small file of its own.
struct Excerpt {
  std::string path;
  /// The line of the old file that its first stretch stands for.
  size_t first_line = 1;
  /// The first may be a made-up line that opens the comment or docstring that the hunk starts in.
  std::vector<Stretch> stretches;
  size_t commit = 0;

  std::string text() const;
  std::string goal() const;
};

Excerpt excerpt_of(const FilePatch& file, const Hunk& hunk);

/// Joins added lines to the unchanged line above, which is all that a rule could find them by, or
/// at the start of a file to the one below.
void anchor_added_lines(Excerpt& excerpt);

/// What a set of edits does to some stretches that follow each other.
struct Revision {
  Span stretches;     ///< Indexes.
  size_t offset = 0;  ///< Of the first changed byte, in the excerpt's text.
  Stretch before;     ///< The stretches, joined.
  std::string after;
};

/// `edits` are to the excerpt's text.
std::vector<Revision> revisions_of(const Excerpt& excerpt, const EditSet& edits);
/// Stretches keep their indexes: one that is joined to an earlier one is left empty.
void revise(Excerpt& excerpt, const std::vector<Revision>& revisions);

}  // namespace rewright::discover::learning
