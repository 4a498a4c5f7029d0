#include "rewright/finder/matches.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"

namespace rewright::finder {
namespace {

Span without_margins(std::string_view text, Span span) {
  const std::string_view core = trim(span.of(text));
  const auto begin = static_cast<size_t>(core.data() - text.data());
  return core.empty() ? span : Span{begin, begin + core.size()};
}

/// The line end and indentation between two comment lines are code, but part no match.
bool joins_comment_lines(const syntax::Document& document, Span gap) {
  const std::string_view between = gap.of(document.text());
  return between.starts_with('\n') && skip_while(between, 1, is_blank) == between.size() &&
         (document.scopes().at(gap.begin - 1) & document.scopes().at(gap.end) &
          syntax::scope::comment) != 0;
}

bool lies_in_scope(const syntax::Document& document, Span span, syntax::ScopeFilter scope) {
  const syntax::ScopeMap& scopes = document.scopes();
  if (scopes.admits(span, scope)) return true;
  if (!is_one_of('\n', span.of(document.text()))) return false;
  for (auto gap = scopes.next_rejected(span.begin, scope); gap && gap->begin < span.end;
       gap = scopes.next_rejected(gap->end, scope)) {
    const bool is_inside = gap->begin > span.begin && gap->end < span.end;
    if (!is_inside || !joins_comment_lines(document, *gap)) return false;
  }
  return true;
}

}  // namespace

Matches::Matches(const syntax::Document& document, std::string_view rule_id,
                 syntax::ScopeFilter scope, Margins margins)
    : document_(document), rule_id_(rule_id), scope_(scope), margins_(margins) {}

bool Matches::is_in_scope(Span span) {
  if (scope_.admits_everything()) return true;
  if (margins_ == Margins::are_free) span = without_margins(document_.text(), span);
  if (lies_in_scope(document_, span, scope_)) return true;
  if (document_.language() == nullptr && !is_exempt(span)) missed_for_unknown_language_ = true;
  return false;
}

bool Matches::is_exempt(Span span) {
  if (!suppressions_) suppressions_.emplace(document_.text(), rule_id_);
  return suppressions_->exempts(span);
}

void Matches::replace(Span span, std::string replacement, std::string note) {
  found_.push_back({span, Match::Kind::replaced, std::move(replacement), std::move(note)});
}

void Matches::repair(Span span, std::string replacement, Code code) {
  found_.push_back({span, Match::Kind::replaced, std::move(replacement), "", code});
}

void Matches::add(Span span, const std::optional<std::string>& to) {
  found_.push_back({span, to ? Match::Kind::replaced : Match::Kind::bare, to.value_or("")});
}

void Matches::report(Span span, Code code, std::string reason) {
  found_.push_back({span, Match::Kind::unfixable, "", std::move(reason), code});
}

void Matches::drop_overlapping(const std::vector<Span>& spans) {
  std::erase_if(found_, [&](const Match& match) { return any_overlaps(spans, match.span); });
}

std::vector<Match> Matches::take() {
  const auto place = [](const Match& match) {
    return std::pair(match.span.begin, !match.span.empty());
  };
  if (!std::ranges::is_sorted(found_, {}, place)) std::ranges::stable_sort(found_, {}, place);
  return std::move(found_);
}

}  // namespace rewright::finder
