#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/plan/planner.h"

namespace rewright::discover {

/// A change in the diff that the transform does not make.
struct Unexplained {
  std::string path;
  size_t line = 0;  ///< In the old file; 0 for a change to the file as a whole.
  std::string description;
};

struct Lesson {
  std::string transform;
  size_t rules = 0;
  size_t guesses = 0;    ///< Rules that are commented out.
  size_t elsewhere = 0;  ///< Places that the rules change in the tree's other files.
  size_t edits = 0;      ///< Changed lines, reflowed runs of lines, and renames.
  size_t reproduced = 0;
  size_t overreach = 0;  ///< Places that the transform changes and the diff does not.
  std::vector<Unexplained> unexplained;
};

/// Infers a transform from a unified diff. `name` stands for the diff in messages.
/// `tree`, if there is one, gives the whole old files and is searched. Throws Error when the diff
/// is empty, damaged or not a diff.
Lesson learn(std::string_view name, std::string_view diff, const tree::Tree* tree,
             const plan::Options& options);

}  // namespace rewright::discover
