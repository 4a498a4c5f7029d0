#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "rewright/plan/plan.h"
#include "rewright/syntax/language.h"

namespace rewright::plan {

/// What the rules so far have made of one path. Paths that no rule touched have none.
struct Draft {
  struct Count {
    size_t rule = 0;
    size_t matches = 0;
    size_t edits = 0;
    size_t unfixed = 0;
  };

  /// Where one rule made its edits, in the text on disk.
  struct Source {
    size_t rule = 0;
    bool may_break_syntax = false;  ///< And nothing has checked that yet.
    std::vector<Span> spans;
  };
  /// A finding without a fix, which a later rule may still settle.
  struct Unfixed {
    size_t finding = 0;  ///< An index into `findings`.
    Span span;           ///< In the text on disk.
    bool is_settled = false;
  };

  /// Set once a rule has matched in the file's text.
  std::optional<tree::Fingerprint> before;
  EditSet text_edits;      ///< To the decoded text, for later passes.
  EditSet byte_edits;      ///< The same, to the file's bytes.
  size_t edit_rounds = 0;  ///< How often they have changed.
  const syntax::Language* chosen_language = nullptr;

  std::vector<Finding> findings;
  std::vector<Count> counts;  ///< By rule.
  std::vector<Unfixed> unfixed;
  std::set<std::string> followed_pages;  ///< As in Change.
  std::string skip_reason;
  std::string error;

  // For the step after the last rule. Only the edits that it must look at have their sources kept.
  std::vector<Source> sources;
  bool needs_syntax_check = false;
  bool needs_mending = false;
  bool may_break_links = false;  ///< By an edit that falls in one.
  bool needs_link_check = false;
  std::set<std::string> donors;  ///< The pages on disk whose sections it has taken.

  Count& count_for(size_t rule) {
    const auto count = std::ranges::lower_bound(counts, rule, {}, &Count::rule);
    return count != counts.end() && count->rule == rule ? *count : *counts.insert(count, {rule});
  }
};

/// An edit that failed a check when the run was last planned.
struct WithheldEdit {
  size_t rule = 0;
  Span span;  ///< In the text on disk.
  finder::Code code = finder::Code::syntax_error;
  std::string reason;

  bool operator<(const WithheldEdit& other) const {
    return std::tie(rule, span.begin, span.end) <
           std::tie(other.rule, other.span.begin, other.span.end);
  }
};

/// By path on disk.
using WithheldEdits = std::map<std::string, std::vector<WithheldEdit>>;

}  // namespace rewright::plan
