#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/code.h"
#include "rewright/finder/suppression.h"
#include "rewright/syntax/document.h"

namespace rewright::finder {

struct Match {
  enum class Kind : uint8_t {
    replaced,   ///< `replacement` takes its place.
    bare,       ///< The rule has no `to`: a ban, or a line to delete.
    unfixable,  ///< `note` says why it is left.
  };

  Span span;
  Kind kind = Kind::bare;
  std::string replacement;
  std::string note;
  Code code = Code::unsafe_edit;  ///< Of the finding that it is, or would be, without a fix.
  bool is_described = false;      ///< `note` is the whole of what a report says.
  /// How many of the pattern matches in it are only the end of a member, or part of a definition.
  uint32_t tails = 0;
};

inline bool has_fix(const Match& match) { return match.kind == Match::Kind::replaced; }

/// What one rule finds in one document. A finder asks admits() first, and adds in any order.
class Matches {
 public:
  /// Whether white space at the ends of a match must be in scope. It need not when its line goes.
  enum class Margins : bool { count, are_free };

  Matches(const syntax::Document& document, std::string_view rule_id, syntax::ScopeFilter scope,
          Margins margins = Margins::count);

  /// Whether a match here counts: it lies in the rule's scope, and no comment exempts it.
  bool admits(Span span) { return is_in_scope(span) && !is_exempt(span); }
  bool is_in_scope(Span span);
  bool is_exempt(Span span);
  syntax::ScopeFilter scope() const { return scope_; }

  /// Each of the finder's needles in the text ends after this offset, as the prefilter has seen.
  size_t quiet_until() const { return quiet_until_; }
  void set_quiet_until(size_t offset) { quiet_until_ = offset; }

  /// `note`, if any, stands in for the usual "replace x with y".
  void replace(Span span, std::string replacement, std::string note = {});
  /// The same for a link or an import, which is broken where the edit cannot be made.
  void repair(Span span, std::string replacement, Code code);
  /// Replaces, or without `to` does what the rule does instead.
  void add(Span span, const std::optional<std::string>& to);
  void add(Match match) { found_.push_back(std::move(match)); }
  /// A finding without a fix.
  void report(Span span, Code code, std::string reason);
  /// Takes back the matches so far that overlap `spans`, which are in order and apart.
  void drop_overlapping(const std::vector<Span>& spans);

  /// True when a match was turned down only because the file's language is unknown.
  bool missed_for_unknown_language() const { return missed_for_unknown_language_; }
  /// Says that a candidate was passed over, since the rule needs a tree and the file has none.
  void miss_for_lack_of_grammar() { missed_for_lack_of_grammar_ = true; }
  bool missed_for_lack_of_grammar() const { return missed_for_lack_of_grammar_; }
  /// The matches, by position. Those that start together keep their order, insertions first.
  std::vector<Match> take();

 private:
  const syntax::Document& document_;
  std::string_view rule_id_;
  syntax::ScopeFilter scope_;
  Margins margins_;
  size_t quiet_until_ = 0;
  std::optional<Suppressions> suppressions_;
  std::vector<Match> found_;
  bool missed_for_unknown_language_ = false;
  bool missed_for_lack_of_grammar_ = false;
};

}  // namespace rewright::finder
