#include "rewright/rules/matches.h"

#include <algorithm>

namespace rewright::rules {

Matches::Matches(const syntax::Document& document, std::string_view rule_id,
                 syntax::ScopeFilter scope)
    : document_(document), rule_id_(rule_id), scope_(scope) {}

bool Matches::is_in_scope(Span span) {
  if (scope_.admits_everything() || document_.scopes().admits(span, scope_)) return true;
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

void Matches::add(Span span, const std::optional<std::string>& to) {
  found_.push_back({span, to ? Match::Kind::replaced : Match::Kind::bare, to.value_or("")});
}

void Matches::report(Span span, std::string reason) {
  found_.push_back({span, Match::Kind::unfixable, "", std::move(reason)});
}

std::vector<Match> Matches::take() {
  const auto place = [](const Match& match) {
    return std::pair(match.span.begin, !match.span.empty());
  };
  if (!std::ranges::is_sorted(found_, {}, place)) std::ranges::stable_sort(found_, {}, place);
  return std::move(found_);
}

}  // namespace rewright::rules
