#include "rewright/rules/rule.h"

#include <algorithm>

#include "rewright/text/escape.h"
#include "rules/line_deletion.h"
#include "rules/notebook_search.h"

namespace rewright::rules {
namespace {

void withhold_fix(Match& match, Code code, std::string reason) {
  match.code = code;
  match.is_described = false;
  match.kind = Match::Kind::unfixable;
  match.note = std::move(reason);
}

void withhold_overlapping_fixes(std::vector<Match>& matches) {
  size_t fixed_up_to = 0;
  for (Match& match : matches) {
    if (match.kind != Match::Kind::replaced) continue;
    if (match.span.begin < fixed_up_to) {
      withhold_fix(match, Code::unsafe_edit,
                   "it overlaps another edit of this rule; run it again afterwards");
    } else {
      fixed_up_to = match.span.end;
    }
  }
}

bool is_found_in(const match::Regex& condition, const syntax::Document& document) {
  const auto is_in_cell = [&](const syntax::Embedded& cell) {
    return condition.is_found_in(cell.text());
  };
  return condition.is_found_in(document.text()) ||
         (document.format() == syntax::Format::notebook &&
          std::ranges::any_of(document.embedded(), is_in_cell));
}

}  // namespace

void withhold_unwritable_fixes(std::vector<Match>& matches, std::string_view text,
                               const DecodedText& file) {
  const std::vector<size_t> trail_bytes = file.trail_bytes(text);
  for (Match& match : matches) {
    if (match.kind != Match::Kind::replaced) continue;
    if (!file.can_hold(match.replacement)) {
      withhold_fix(
          match, Code::encoding,
          fmt::format(
              "the file is not Unicode, so {} cannot be written into it; convert it to UTF-8 first",
              in_quotes(file.for_display(match.replacement))));
    } else if (std::ranges::binary_search(trail_bytes, match.span.begin) ||
               std::ranges::binary_search(trail_bytes, match.span.end)) {
      withhold_fix(match, Code::encoding,
                   "it may split a double-byte character; convert the file to UTF-8 first");
    }
  }
}

bool Reach::admits(std::string_view path) const {
  const auto matches = [&](const GlobList& globs) { return globs.matches(path); };
  const auto selects = [&](const GlobList& globs) { return globs.selects(path); };
  return std::ranges::all_of(required, selects) && std::ranges::none_of(excluded, matches);
}

const syntax::Language* Reach::chosen_language(std::string_view path) const {
  const auto choice = std::find_if(languages.rbegin(), languages.rend(),
                                   [&](const auto& entry) { return entry.files.matches(path); });
  return choice == languages.rend() ? nullptr : choice->language;
}

const TreeRule* Rule::tree_rule() const {
  const auto* rule = std::get_if<std::shared_ptr<const TreeRule>>(&behaviour);
  return rule != nullptr ? rule->get() : nullptr;
}

RuleResult search_text(const Rule& rule, const Finder& finder, const syntax::Document& document,
                       size_t quiet_until) {
  Matches found(document, rule.id, rule.scope,
                rule.deletes_lines ? Matches::Margins::are_free : Matches::Margins::count);
  found.set_quiet_until(quiet_until);
  finder.find(document, found);
  RuleResult result{found.take(), 0, found.missed_for_unknown_language(),
                    found.missed_for_lack_of_grammar()};
  result.match_count = result.matches.size();
  if (result.matches.empty()) return result;

  if (rule.deletes_lines) {
    syntax::ScopeFilter scope = rule.scope;
    if (finder.matches_own_their_strings() && scope.admits(syntax::scope::code)) {
      scope.in |= syntax::scope::string;
      scope.not_in &= static_cast<syntax::Scopes>(~syntax::scope::string);
    }
    result.matches = delete_lines(result.matches, document, scope);
  }
  std::erase_if(result.matches, [&](const Match& match) {
    return match.kind == Match::Kind::replaced &&
           match.span.of(document.text()) == match.replacement;
  });
  withhold_overlapping_fixes(result.matches);
  return result;
}

RuleResult search_file(const Rule& rule, const Finder& finder, const syntax::Document& document,
                       size_t quiet_until) {
  return document.format() == syntax::Format::notebook
             ? search_notebook(rule, finder, document)
             : search_text(rule, finder, document, quiet_until);
}

RuleResult run_rule(const Rule& rule, const Finder& finder, const syntax::Document& document,
                    const DecodedText& file, size_t quiet_until) {
  if (rule.reach->if_contains && !is_found_in(*rule.reach->if_contains, document)) return {};
  for (const match::Regex& condition : rule.reach->if_contained) {
    if (!condition.is_found_in(file.text()) && !is_found_in(condition, document)) return {};
  }
  RuleResult result = search_file(rule, finder, document, quiet_until);
  if (!result.matches.empty()) withhold_unwritable_fixes(result.matches, document.text(), file);
  return result;
}

std::string describe(const Rule& rule, const Match& match, std::string_view old_text,
                     std::string_view new_text) {
  if (match.is_described) return match.note;
  if (match.kind == Match::Kind::unfixable) {
    return rule.message.empty() ? match.note : rule.message + ": " + match.note;
  }
  if (!rule.message.empty()) return rule.message;
  if (!match.note.empty()) return match.note;
  if (match.kind == Match::Kind::bare) return in_quotes(old_text) + " is not allowed";
  if (new_text.empty()) return "delete " + in_quotes(old_text);
  if (old_text.empty()) return "insert " + in_quotes(new_text);
  return fmt::format("replace {} with {}", in_quotes(old_text), in_quotes(new_text));
}

}  // namespace rewright::rules
