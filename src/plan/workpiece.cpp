#include "plan/workpiece.h"

#include "rewright/finder/suppression.h"
#include "rewright/mend/layout.h"
#include "rewright/text/escape.h"

namespace rewright::plan {
namespace {

using finder::Match;

void withhold_fixes_in_excluded_file(std::vector<Match>& matches, std::string_view text,
                                     const DecodedText& file) {
  for (Match& match : matches) {
    if (match.kind != Match::Kind::replaced) continue;
    match.kind = Match::Kind::unfixable;
    match.code = finder::Code::excluded;
    match.note = fmt::format("{} should become {}, but the file is excluded",
                             in_quotes(file.for_display(match.span.of(text))),
                             in_quotes(file.for_display(match.replacement)));
  }
}

bool keeps_size(const EditSet& edits) {
  size_t removed = 0;
  size_t written = 0;
  for (const Edit& edit : edits) {
    removed += edit.span.size();
    written += edit.text.size();
  }
  return removed == written;
}

}  // namespace

Workpiece::Workpiece(std::string_view path, std::string_view bytes, std::unique_ptr<Draft>& draft)
    : path_(path), bytes_(bytes), draft_(draft), file_(bytes) {}

std::string_view Workpiece::text() {
  if (!draft_ || draft_->text_edits.empty()) return file_.text();
  if (!edited_) edited_ = draft_->text_edits.apply(file_.text());
  return *edited_;
}

const syntax::Document& Workpiece::document(const syntax::Language* chosen) {
  if (document_ && document_language_ == chosen) return *document_;
  document_language_ = chosen;
  return chosen != nullptr ? document_.emplace(path_, text(), chosen)
                           : document_.emplace(path_, text());
}

Draft& Workpiece::draft() {
  if (!draft_) draft_ = std::make_unique<Draft>();
  return *draft_;
}

EditSet Workpiece::run(const Step& step, bool may_edit, bool list_fixable, EditGuard& guard) {
  const syntax::Language* chosen = step.rule->reach->chosen_language(path_);
  rules::Verdict verdict = rules::judge(*step.rule, *step.finder, document(chosen), file_);
  if (verdict.missed_for_unknown_language && draft().skip_reason.empty()) {
    draft().skip_reason = fmt::format(
        "its language is unknown, so {} cannot tell its scopes; name one under \"languages\"",
        step.rule->id);
  }
  if (verdict.match_count == 0) return {};
  if (!file_.damage().empty()) {
    draft().skip_reason = file_.damage();
    return {};
  }
  if (may_edit) {
    const EditGuard::Access access =
        guard.admit(*step.rule, file_.text(), verdict.matches, draft());
    if (access == EditGuard::Access::none) return {};
    may_edit = access == EditGuard::Access::edit;
  }
  if (!may_edit) withhold_fixes_in_excluded_file(verdict.matches, text(), file_);
  if (!draft().before) draft().before = tree::fingerprint(bytes_);
  if (chosen != nullptr) draft().chosen_language = chosen;
  note_findings(step, verdict.matches, list_fixable);

  EditSet edits;
  for (Match& match : verdict.matches) {
    if (match.kind == Match::Kind::replaced) edits.add(match.span, std::move(match.replacement));
  }
  Draft::Count& count = draft().count_for(step.rule_index);
  count.matches += verdict.match_count;
  count.edits += edits.size();
  count.unfixed += verdict.matches.size() - edits.size();
  verdict = {};
  edit(edits);
  return edits;
}

void Workpiece::note_findings(const Step& step, const std::vector<Match>& matches,
                              bool list_fixable) {
  std::optional<OffsetMap> earlier_edits;
  PositionCursor begins(file_.text());
  PositionCursor ends(file_.text());
  for (const Match& match : matches) {
    const bool has_fix = match.kind == Match::Kind::replaced;
    if (has_fix && !list_fixable) continue;
    if (!earlier_edits) earlier_edits.emplace(draft().text_edits);
    const Span on_disk = earlier_edits->to_original(match.span);

    Finding finding{begins.at(on_disk.begin), ends.at(on_disk.end), step.rule_index};
    finding.old_text = file_.for_display(match.span.of(text()));
    if (has_fix) finding.new_text = file_.for_display(match.replacement);
    finding.message = file_.for_display(
        rules::describe(*step.rule, match, finding.old_text, finding.new_text.value_or("")));
    finding.is_on_disk = on_disk.of(file_.text()) == match.span.of(text());
    if (!has_fix)
      finding.code = match.kind == Match::Kind::bare ? finder::Code::banned : match.code;
    draft().findings.push_back(std::move(finding));
  }
}

void Workpiece::edit(const EditSet& edits) {
  if (edits.empty()) return;
  EditSet& all = draft().text_edits;
  all = all.empty() ? edits : all.then(edits, text());
  document_.reset();
  edited_.reset();
  has_new_edits_ = true;
}

void Workpiece::mend_layout(bool align, size_t wrap) {
  const EditSet& edits = draft().text_edits;
  const syntax::Language* chosen = draft().chosen_language;
  if (align) {
    const finder::Suppressions suppressions(text(), "align");
    EditSet shifts;
    for (const Edit& shift : mend::align(file_.text(), edits, document(chosen))) {
      if (!suppressions.exempts(shift.span)) shifts.add(shift.span, shift.text);
    }
    edit(shifts);
  }
  if (wrap > 0) edit(mend::wrap(file_.text(), edits, document(chosen), wrap));
}

void Workpiece::finish(bool is_last_pass) {
  if (has_new_edits_) {
    // Rules may undo each other.
    const EditSet& edits = draft().text_edits;
    const bool is_unchanged = keeps_size(edits) && text() == file_.text();
    draft().byte_edits = is_unchanged ? EditSet() : file_.encode(edits);
  }
  if (is_last_pass && draft_) draft_->text_edits = {};
}

}  // namespace rewright::plan
