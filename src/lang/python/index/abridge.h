#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/python/index/name_set.h"
#include "rewright/text/span.h"

namespace rewright::lang::python::index {

/// Python source less all that cannot bear on a name, since parsing is what takes the time.
/// Comments, the text of plain strings and line breaks inside brackets go, and a function that
/// holds none of the `focus` words shrinks to its name. A large file also loses the long runs of
/// rows in its tables that hold none.
class Abridged {
 public:
  /// One at the top level, with its decorators and all its clauses.
  struct Statement {
    Span span;  ///< In text().
    bool is_in_focus = false;
  };

  /// Without a focus every function and table stays.
  Abridged(std::string_view source, const NameSet* focus);

  std::string_view text() const { return text_; }
  /// Where brackets or quotes do not pair up, or nest deeper than Python allows.
  std::optional<Span> error() const { return error_; }
  const std::vector<Span>& skipped() const { return skipped_; }
  /// They make up the text. Empty without a focus.
  const std::vector<Statement>& statements() const { return statements_; }
  Span to_source(Span span) const;

 private:
  void find_statements(const std::vector<size_t>& top_lines, const std::vector<Span>& words);
  void append(std::string_view text, size_t source_begin);
  size_t to_source(size_t offset) const;

  std::string text_;
  std::vector<uint32_t> source_offsets_;  ///< Of each byte of the text.
  std::vector<Span> skipped_;
  std::vector<Statement> statements_;
  std::optional<Span> error_;
};

}  // namespace rewright::lang::python::index
