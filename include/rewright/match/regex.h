#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/match/needles.h"
#include "rewright/text/error.h"
#include "rewright/text/span.h"

namespace rewright::match {

/// A mistake in a regex, a template or a string with params.
class SyntaxError : public Error {
 public:
  SyntaxError(const std::string& problem, std::string way_out, size_t where)
      : Error(problem), advice(std::move(way_out)), offset(where) {}

  std::string advice;
  size_t offset;  ///< In the string that was being read.
};

/// A PCRE2 pattern: Unicode-aware, with `^` and `$` at every line. Threads may share it.
/// Subjects must be valid UTF-8. A search that runs away throws Error, after the same amount of
/// work on any machine.
class Regex {
 public:
  struct Options {
    bool ignore_case = false;
    bool whole = false;  ///< It must match all of the subject.
  };

  /// Throws SyntaxError.
  Regex(std::string_view pattern, Options options);
  explicit Regex(std::string_view pattern) : Regex(pattern, Options{}) {}

  /// The name of each group, empty where it has none. Group 0 is the whole match.
  const std::vector<std::string>& group_names() const;
  Needles needles() const;
  bool is_found_in(std::string_view subject) const;

 private:
  friend class RegexSearch;
  struct Compiled;
  std::shared_ptr<Compiled> compiled_;
};

/// The matches of a regex in one subject, left to right, on one budget.
class RegexSearch {
 public:
  RegexSearch(const Regex& regex, std::string_view subject);
  ~RegexSearch();
  RegexSearch(const RegexSearch&) = delete;
  RegexSearch& operator=(const RegexSearch&) = delete;

  bool next();
  Span span() const;
  /// Nothing for a group that took no part in the match.
  std::optional<Span> group(size_t number) const;
  /// Goes on from a place inside the current match, after its start, and not from its end.
  void resume_at(size_t offset);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A regex piece that matches `text` and nothing else, also inside a class or under `(?x)`.
std::string escape_regex(std::string_view text);

}  // namespace rewright::match
