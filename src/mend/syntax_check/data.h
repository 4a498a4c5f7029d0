#pragma once

#include "mend/syntax_check/blame.h"

namespace rewright::mend {

/// Finds new errors in JSON, YAML, TOML or XML.
class DataCheck {
 public:
  explicit DataCheck(const syntax::Document& before) : before_(before) {}

  /// Whether the library reads all of `text`, in the dialect of the file.
  bool accepts(std::string_view text) const;
  /// False when what it has accepted so far was plain JSON.
  bool may_have_read_comments() const;
  /// A library stops at the first error, so one that the file had hides those after it, unless
  /// blanking a few lines cures it.
  Failure problem_of(const EditSet& edits) const;

 private:
  /// The file as it was, without the lines that it had errors in.
  struct Baseline {
    std::string text;
    std::vector<Span> blanked;
    std::optional<size_t> error;
  };

  const Baseline& baseline() const;
  std::optional<size_t> first_error(std::string_view text) const;

  const syntax::Document& before_;
  mutable std::optional<Baseline> baseline_;
  mutable std::optional<bool> has_comments_;
};

}  // namespace rewright::mend
