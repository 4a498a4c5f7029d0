#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rewright/rules/registry.h"
#include "rewright/text/edit.h"
#include "rewright/text/encoding.h"
#include "rewright/text/glob.h"

namespace rewright::lang {
struct ImportRule;
}

namespace rewright::rules {

/// The files that a rule reaches and how it reads them: its own settings and those of the
/// transforms around it.
struct Reach {
  struct LanguageChoice {
    GlobList files;
    const syntax::Language* language = nullptr;
  };

  std::vector<GlobList> required;
  std::vector<GlobList> excluded;
  std::optional<match::Regex> if_contains;
  /// The `if_contains` of each `use` around the rule. These hold for the file on disk too, since an
  /// earlier rule of the used transform may have rewritten what they look for.
  std::vector<match::Regex> if_contained;
  std::vector<LanguageChoice> languages;  ///< The last that fits counts.

  bool admits(std::string_view path) const;
  /// Null when no `languages` entry names the file.
  const syntax::Language* chosen_language(std::string_view path) const;
};

struct Rule {
  std::string id;
  std::string message;
  Behaviour behaviour;
  syntax::ScopeFilter scope;
  std::shared_ptr<const Reach> reach;  ///< Shared by rules that add nothing to their transform's.
  bool deletes_lines = false;
  const RuleKind* kind = nullptr;
  bool seeks_non_ascii = false;
  std::string advice;  ///< Why it may not find what its author means; it reads on from the id.
  std::shared_ptr<const lang::ImportRule> imports;  ///< Null when it leaves them alone.

  /// Null for a rule that judges each file on its own.
  const TreeRule* tree_rule() const;
};

/// What a rule makes of one document.
struct RuleResult {
  /// By position. Each is `replaced`, and overlaps no other that is; or it has no fix.
  std::vector<Match> matches;
  size_t match_count = 0;  ///< With those that need no change, or share a deleted line.
  bool missed_for_unknown_language = false;
  bool missed_for_lack_of_grammar = false;
};

/// What run_rule() finds before it heeds the rule's conditions and the file's encoding.
RuleResult search_file(const Rule& rule, const Finder& finder, const syntax::Document& document,
                       size_t quiet_until = 0);

/// Runs one of a rule's finders. `file` is what the document was decoded from, before any edit.
/// For `quiet_until`, see Matches.
RuleResult run_rule(const Rule& rule, const Finder& finder, const syntax::Document& document,
                    const DecodedText& file, size_t quiet_until = 0);

/// Takes the fix from each match in `text` that the encoding of its file cannot take.
void withhold_unwritable_fixes(std::vector<Match>& matches, std::string_view text,
                               const DecodedText& file);

/// What a report says about one match.
std::string describe(const Rule& rule, const Match& match, std::string_view old_text,
                     std::string_view new_text);

}  // namespace rewright::rules
