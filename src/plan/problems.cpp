#include "plan/problems.h"

#include <cassert>

#include "rewright/text/span_list.h"

namespace rewright::plan {

namespace {

std::optional<Cause> last_edits_at(const Item& item, Span span, bool only_unchecked) {
  const std::vector<Draft::Source>& sources = item.draft->sources;
  for (size_t index = sources.size(); index-- > 0;) {
    const Draft::Source& source = sources[index];
    const std::span<const Span> edits = all_touching(source.spans, span);
    if (edits.empty() || (only_unchecked && !source.may_break_syntax)) continue;
    return Cause{item.entry.path, source.rule, {edits.begin(), edits.end()}};
  }
  return std::nullopt;
}

}  // namespace

Cause cause_of(const Item& item, Span span) {
  assert(!item.draft->sources.empty());
  return last_edits_at(item, span, false)
      .value_or(Cause{item.entry.path, item.draft->sources.back().rule});
}

Cause cause_of_syntax_error(const Item& item, Span span) {
  return last_edits_at(item, span, true).value_or(cause_of(item, span));
}

bool Problems::InFile::is_exempt(size_t rule, Span span) {
  const std::string& id = all_.program_.rules[rule].id;
  return suppressions_.try_emplace(rule, piece_.file().text(), id).first->second.exempts(span);
}

void Problems::InFile::report(const mend::Problem& problem, size_t rule) {
  const DecodedText& file = piece_.file();
  piece_.pin();
  piece_.draft().findings.push_back(
      {.begin = positions_.at(problem.span.begin),
       .end = positions_.at(problem.span.end),
       .rule = rule,
       .message = file.for_display(syntax::in_part(problem.part, problem.message)),
       .old_text = file.for_display(problem.span.of(file.text())),
       .code = problem.code});
  ++piece_.draft().count_for(rule).unfixed;
}

void Problems::InFile::settle(const mend::Problem& problem, const Cause& cause) {
  const bool withholds = all_.program_.rules[cause.rule].kind->on_break == rules::OnBreak::withhold;
  if (!withholds || cause.edits.empty()) return report(problem, cause.rule);
  const std::string& path = piece_.item().entry.path;
  const std::string reason =
      path == cause.path ? problem.message : "in " + path + ", " + problem.message;
  const std::lock_guard lock(all_.mutex_);
  for (const Span edit : cause.edits) {
    all_.withheld_[cause.path].push_back({cause.rule, edit, problem.code, reason});
  }
}

}  // namespace rewright::plan
