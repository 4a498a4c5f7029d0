#pragma once

// Making a replacement parse as its template says.

#include <string>
#include <vector>

#include "rewright/finder/code.h"
#include "rules/pattern/found.h"

namespace rewright::rules::pattern {

/// Text of the template, or a capture's.
struct Piece {
  std::string text;
  Span source;               ///< Empty for the template's own.
  bool is_filtered = false;  ///< Its text is what a filter made of the source.
};

/// What to write around a piece, or around all of them.
struct Wrapping {
  bool has_parentheses = false;
  bool has_space_before = false;
  bool has_space_after = false;

  std::string before() const {
    return std::string(has_space_before ? " " : "") + (has_parentheses ? "(" : "");
  }
  std::string after() const {
    return std::string(has_parentheses ? ")" : "") + (has_space_after ? " " : "");
  }
};

struct Fit {
  std::vector<Wrapping> pieces;
  Wrapping whole;
  std::string problem;  ///< Empty when it fits.
  finder::Code code = finder::Code::unsafe_edit;
};

/// Finds the fewest parentheses with which the pieces parse as themselves in the match's place.
/// The match has an excerpt.
Fit fit_by_tree(const Found& found, const std::vector<Piece>& pieces, const Tokens& tokens,
                syntax::Excerpts& excerpts);

/// Whether two texts need a space between them, where the template did not join them.
bool would_fuse(std::string_view left, std::string_view right, const syntax::Language* language);

}  // namespace rewright::rules::pattern
