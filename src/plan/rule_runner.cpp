#include "plan/rule_runner.h"

#include <algorithm>
#include <map>

#include "plan/arrivals.h"
#include "plan/import_step.h"
#include "rewright/mend/mend.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::plan {
namespace {

using finder::Code;
using finder::Match;

EditSet edits_of(const std::vector<Match>& matches) {
  EditSet edits;
  for (const Match& match : matches) {
    if (has_fix(match)) edits.add(match.span, match.replacement);
  }
  return edits;
}

void take_fix(Match& match, Code code, std::string note) {
  match.kind = Match::Kind::unfixable;
  match.code = code;
  match.note = std::move(note);
}

void withhold(Match& match, Code code, std::string_view problem, Workpiece& piece) {
  const DecodedText& file = piece.file();
  take_fix(match, code,
           match.is_described
               ? fmt::format("{} is withheld: {}", match.note, problem)
               : fmt::format("{} is left, since with {} {}",
                             in_quotes(file.for_display(match.span.of(piece.text()))),
                             in_quotes(file.for_display(match.replacement)), problem));
}

void leave_in_excluded_file(Match& match, Workpiece& piece) {
  const DecodedText& file = piece.file();
  const bool breaks = match.code == Code::broken_link || match.code == Code::broken_import;
  const std::string change =
      match.is_described ? match.note
                         : fmt::format("{} should become {}",
                                       in_quotes(file.for_display(match.span.of(piece.text()))),
                                       in_quotes(file.for_display(match.replacement)));
  take_fix(match, breaks ? match.code : Code::excluded, change + ", but the file is excluded");
}

}  // namespace

bool moves_paths(const rules::Rule& rule) { return is_among(rule.kind->key, "move path"); }

RuleRunner::RuleRunner(PlannedTree& tree, const spec::Program& program, const Options& options,
                       Workpiece& piece)
    : program_(program),
      options_(options),
      piece_(piece),
      notes_(tree.notes()),
      guard_(tree.disk(), piece.item().entry, options, tree.notes()),
      withheld_(tree.withheld_in(piece.item().entry.path)) {}

bool RuleRunner::may_edit(size_t rule_index) const {
  const Item& item = piece_.item();
  return item.entry.role == tree::Entry::Role::selected &&
         program_.rules[rule_index].reach->admits(item.path());
}

EditSet RuleRunner::run(const Step& step, lang::Neighbours* neighbours, size_t quiet_until) {
  if (step.found != nullptr) {
    EditSet edits = carry_out(step, recall(*step.found), neighbours);
    if (!edits.empty()) edits_since_found_.emplace_back(edits);
    return edits;
  }
  const syntax::Document& document =
      piece_.document(step.rule->reach->chosen_language(piece_.item().path()));
  return carry_out(step,
                   rules::run_rule(*step.rule, *step.finder, document, piece_.file(), quiet_until),
                   neighbours);
}

rules::RuleResult RuleRunner::recall(const ResultsByPath& found) {
  const auto entry = found.find(piece_.item().path());
  if (entry == found.end()) return {};
  rules::RuleResult result = entry->second;
  for (Match& match : result.matches) {
    for (const OffsetMap& offsets : edits_since_found_) match.span = offsets.to_edited(match.span);
  }
  if (!result.matches.empty())
    rules::withhold_unwritable_fixes(result.matches, piece_.text(), piece_.file());
  return result;
}

EditSet RuleRunner::carry_out(const Step& step, rules::RuleResult result,
                              lang::Neighbours* neighbours) {
  const rules::Rule& rule = *step.rule;
  const syntax::Language* chosen = rule.reach->chosen_language(piece_.item().path());
  const syntax::Document& document = piece_.document(chosen);
  if (result.missed_for_unknown_language && piece_.draft().skip_reason.empty()) {
    piece_.draft().skip_reason = fmt::format(
        "its language is unknown, so {} cannot tell its scopes; name one under \"languages\"",
        rule.id);
  }
  if (result.missed_for_lack_of_grammar && piece_.draft().skip_reason.empty()) {
    piece_.draft().skip_reason =
        fmt::format("no grammar reads it, so {} cannot tell the kinds that it names", rule.id);
  }
  // A notebook that cannot be read has no cells to search. Its JSON holds a needle, or the rule
  // would not have been run. What an earlier rule has broken is reported as that.
  const bool is_searched = result.match_count > 0 || document.format() == syntax::Format::notebook;
  if (is_searched && !document.damage().empty() && piece_.text() == piece_.file().text()) {
    piece_.draft().skip_reason = document.damage();
    return {};
  }
  if (result.match_count == 0) return {};
  if (!admit(step.rule_index, rule.tree_rule() != nullptr, result.matches)) return {};
  if (chosen != nullptr) piece_.draft().chosen_language = chosen;
  withhold_what_failed(step.rule_index, result.matches);
  if (program_.checks && rule.kind->on_break != rules::OnBreak::report)
    check_syntax(rule, document, result.matches);
  if (step.finder->counts_matches())
    piece_.draft().count_for(step.rule_index).matches += result.match_count;
  if (!piece_.draft().donors.empty())
    return enter_and_mend(step.rule_index, std::move(result.matches));
  if (!rule.imports) return enter(step.rule_index, std::move(result.matches));

  const lang::ImportChanges imports = plan_imports(rule, document, neighbours, result.matches);
  EditSet edits = enter(step.rule_index, std::move(result.matches));
  if (imports.edits.empty()) return edits;
  return edits.then(make_mends(step.rule_index, import_mends(imports)), imports.edited);
}

/// Mends the titles and tables of the sections that have arrived, which the last step cannot.
EditSet RuleRunner::enter_and_mend(size_t rule_index, std::vector<Match> matches) {
  const syntax::Document& before = piece_.document(piece_.draft().chosen_language);
  const EditSet edits = edits_of(matches);
  const std::string text = edits.apply(before.text());
  const syntax::Document after(before.path(), text, before.language());
  mend::Mends mends = mend::mend_structure({before, edits, after}, mend::Margin::is_kept);
  const size_t start =
      start_of_arrivals(piece_.item(), piece_.draft().text_edits, piece_.file().text().size());
  for (mend::Problem& problem : mends.problems) {
    if (program_.checks && problem.span.begin >= start)
      matches.push_back(
          {problem.span, Match::Kind::unfixable, "", std::move(problem.message), problem.code});
  }
  enter(rule_index, std::move(matches));
  const OffsetMap offsets(edits);
  EditSet further;
  for (const Edit& edit : mends.edits) {
    if (program_.mends && offsets.to_original(edit.span).begin >= start)
      further.add(edit.span, edit.text);
  }
  piece_.edit(further);
  return edits.then(further, text);
}

/// Withholds the edits that cannot have their import. Those of a tree rule only work together.
lang::ImportChanges RuleRunner::plan_imports(const rules::Rule& rule,
                                             const syntax::Document& document,
                                             lang::Neighbours* neighbours,
                                             std::vector<Match>& matches) {
  for (;;) {
    lang::ImportChanges changes =
        lang::follow_imports(*rule.imports, rule.id, document, edits_of(matches), neighbours);
    if (changes.lacks_language) notes_.add(FileNotes::Note::no_import, piece_.item().entry.path);
    if (changes.obstacles.empty()) return changes;
    size_t index = 0;
    for (Match& match : matches) {
      if (!has_fix(match)) continue;
      const auto obstacle =
          rule.tree_rule() != nullptr ? changes.obstacles.begin() : changes.obstacles.find(index++);
      if (obstacle != changes.obstacles.end())
        withhold(match, obstacle->second.code, obstacle->second.reason, piece_);
    }
    if (program_.checks && rule.kind->on_break == rules::OnBreak::withhold)
      check_syntax(rule, document, matches);
  }
}

EditSet RuleRunner::make_mends(size_t rule_index, std::vector<Match> mends) {
  rules::withhold_unwritable_fixes(mends, piece_.text(), piece_.file());
  return admit(rule_index, true, mends) ? enter(rule_index, std::move(mends)) : EditSet();
}

bool RuleRunner::admit(size_t rule_index, bool must_follow, std::vector<Match>& matches) {
  if (!piece_.file().damage().empty()) {
    piece_.draft().skip_reason = piece_.file().damage();
    return false;
  }
  using Access = EditGuard::Access;
  const Access access = may_edit(rule_index)
                            ? guard_.admit(program_.rules[rule_index], must_follow,
                                           piece_.file().text(), matches, piece_.draft())
                            : Access::report;
  if (access == Access::none) return false;
  for (Match& match : matches) {
    if (access == Access::report && has_fix(match)) leave_in_excluded_file(match, piece_);
  }
  piece_.pin();
  return true;
}

void RuleRunner::withhold_what_failed(size_t rule_index, std::vector<Match>& matches) {
  if (withheld_.empty()) return;
  const OffsetMap earlier_edits(piece_.draft().text_edits);
  for (Match& match : matches) {
    const WithheldEdit wanted{rule_index, earlier_edits.to_original(match.span)};
    const auto found = std::lower_bound(withheld_.begin(), withheld_.end(), wanted);
    if (has_fix(match) && found != withheld_.end() && !(wanted < *found)) {
      withhold(match, found->code, found->reason, piece_);
    }
  }
}

void RuleRunner::check_syntax(const rules::Rule& rule, const syntax::Document& document,
                              std::vector<Match>& matches) {
  // The edits that are left may have needed one that is withheld.
  for (bool has_withheld = true; has_withheld;) {
    has_withheld = false;
    const EditSet edits = edits_of(matches);
    if (edits.empty() || !mend::may_add_syntax_error(document, edits)) return;
    const std::string text = edits.apply(document.text());
    const syntax::Document after(document.path(), text, document.language());
    const std::vector<mend::Problem> problems = mend::syntax_errors({document, edits, after});
    if (!problems.empty() && rule.kind->on_break == rules::OnBreak::refuse) {
      const Span place = OffsetMap(piece_.draft().text_edits).to_original(problems[0].span);
      fail(
          "with its edit on line {}, {}\n  help: choose another name, or exclude the file and "
          "change it by hand",
          PositionCursor(piece_.file().text()).at(place.begin).line, problems[0].message);
    }
    for (Match& match : matches) {
      const std::span<const mend::Problem> near =
          all_touching(problems, match.span, &mend::Problem::span);
      const auto own = std::ranges::find_if(near, [&](const mend::Problem& each) {
        return each.span == match.span || each.span.overlaps(match.span);
      });
      if (!has_fix(match) || own == near.end()) continue;
      withhold(match, Code::syntax_error, own->message, piece_);
      has_withheld = true;
    }
    if (!problems.empty() && !has_withheld) piece_.draft().needs_syntax_check = true;
  }
}

EditSet RuleRunner::enter(size_t rule_index, std::vector<Match> matches) {
  note_findings(rule_index, matches);
  EditSet edits;
  edits.reserve(matches.size());
  for (Match& match : matches) {
    if (has_fix(match)) edits.add(match.span, std::move(match.replacement));
  }
  Draft::Count& count = piece_.draft().count_for(rule_index);
  count.edits += edits.size();
  count.unfixed += matches.size() - edits.size();
  matches = {};
  if (edits.empty()) return edits;

  note_source(rule_index, edits);
  const std::vector<size_t> overtaken = findings_under(rule_index, edits);
  piece_.edit(edits);
  drop_settled(overtaken);
  return edits;
}

void RuleRunner::note_findings(size_t rule_index, const std::vector<Match>& matches) {
  const DecodedText& file = piece_.file();
  Draft& draft = piece_.draft();
  std::optional<OffsetMap> earlier_edits;
  PositionCursor begins(file.text());
  PositionCursor ends(file.text());
  for (const Match& match : matches) {
    if (has_fix(match) && !options_.list_fixable) continue;
    if (!earlier_edits) earlier_edits.emplace(draft.text_edits);
    const Span on_disk = earlier_edits->to_original(match.span);
    Finding finding{begins.at(on_disk.begin), ends.at(on_disk.end), rule_index};
    finding.old_text = file.for_display(match.span.of(piece_.text()));
    if (has_fix(match)) finding.new_text = file.for_display(match.replacement);
    finding.message = file.for_display(rules::describe(
        program_.rules[rule_index], match, finding.old_text, finding.new_text.value_or("")));
    finding.is_on_disk = on_disk.of(file.text()) == match.span.of(piece_.text());
    if (!has_fix(match)) {
      finding.code = match.kind == Match::Kind::bare ? Code::banned : match.code;
      draft.unfixed.push_back({draft.findings.size(), on_disk});
    }
    draft.findings.push_back(std::move(finding));
  }
}

/// Only the files and edits that the last step must look at are remembered for it.
void RuleRunner::note_source(size_t rule_index, const EditSet& edits) {
  Draft& draft = piece_.draft();
  const syntax::Document& document = piece_.document(draft.chosen_language);
  const bool may_break = program_.checks &&
                         program_.rules[rule_index].kind->on_break == rules::OnBreak::report &&
                         mend::may_add_syntax_error(document, edits);
  draft.needs_syntax_check |= may_break;
  // A move has worked out where each path that it writes leads.
  const bool keeps_links =
      moves_paths(program_.rules[rule_index]) && mend::only_swaps_paths(document, edits);
  const bool needs_mending =
      (program_.checks || program_.mends) &&
      (keeps_links ? mend::paths_may_need_mending : mend::may_need_mending)(document, edits);
  draft.needs_mending |= needs_mending;
  draft.may_break_links |= needs_mending && !keeps_links;
  if (!draft.needs_syntax_check && !needs_mending) return;
  const OffsetMap earlier_edits(draft.text_edits);
  Draft::Source source{rule_index, may_break};
  source.spans.reserve(edits.size());
  for (const Edit& edit : edits) source.spans.push_back(earlier_edits.to_original(edit.span));
  draft.sources.push_back(std::move(source));
}

/// The indexes in Draft::unfixed of other rules' findings whose text these edits change.
std::vector<size_t> RuleRunner::findings_under(size_t rule_index, const EditSet& edits) {
  const Draft& draft = piece_.draft();
  std::vector<size_t> found;
  if (draft.unfixed.empty()) return found;
  const OffsetMap earlier_edits(draft.text_edits);
  const OffsetMap changes(narrowed(piece_.text(), edits));
  for (size_t index = 0; index < draft.unfixed.size(); ++index) {
    const Finding& finding = draft.findings[draft.unfixed[index].finding];
    const Span span = earlier_edits.to_edited(draft.unfixed[index].span);
    if (finding.rule < rule_index && finding.code != Code::unparsed &&
        !draft.unfixed[index].is_settled && !span.empty() &&
        any_touches(changes.replaced(), span)) {
      found.push_back(index);
    }
  }
  return found;
}

/// A rule that judges each file on its own is asked again. What a tree rule found is settled when
/// its text has changed.
void RuleRunner::drop_settled(const std::vector<size_t>& findings) {
  if (findings.empty()) return;
  Draft& draft = piece_.draft();
  const OffsetMap offsets(narrowed(piece_.file().text(), draft.text_edits));
  const OffsetMap whole_edits(draft.text_edits);
  std::map<size_t, std::vector<Span>> still_found;
  for (const size_t index : findings) {
    Draft::Unfixed& unfixed = draft.unfixed[index];
    const Finding& finding = draft.findings[unfixed.finding];
    const rules::Rule& rule = program_.rules[finding.rule];
    const Span span = offsets.to_edited(unfixed.span);
    const auto [spans, is_new] = still_found.try_emplace(finding.rule);
    if (is_new && rule.tree_rule() == nullptr) {
      const syntax::Document& document =
          piece_.document(rule.reach->chosen_language(piece_.item().path()));
      const auto& finder = *std::get<std::shared_ptr<const finder::Finder>>(rule.behaviour);
      for (const Match& match : rules::run_rule(rule, finder, document, piece_.file()).matches) {
        spans->second.push_back(match.span);
      }
    }
    unfixed.is_settled =
        rule.tree_rule() != nullptr
            ? whole_edits.to_edited(unfixed.span).of(piece_.text()) != finding.old_text
            : !any_overlaps(spans->second, span);
  }
}

}  // namespace rewright::plan
