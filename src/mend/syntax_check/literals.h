#pragma once

#include "mend/syntax_check/blame.h"

namespace rewright::mend {

/// Finds comments and strings that end somewhere else than an edit meant.
class LiteralCheck {
 public:
  /// A comment, or a string with all of its pieces.
  using Literal = syntax::Region;

  LiteralCheck(const syntax::Document& before, bool checks_strings);

  /// The first problem that the edits make.
  Failure problem_of(const EditSet& edits, const syntax::Document& after) const;

 private:
  const syntax::Document& before_;
  bool checks_strings_;
  std::vector<Literal> literals_;
};

}  // namespace rewright::mend
