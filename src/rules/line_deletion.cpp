#include "rules/line_deletion.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::rules {
namespace {

/// A `\s*` that spills into a neighbouring line does not condemn what else stands on it.
Span without_spilled_space(std::string_view text, Span match) {
  const std::string_view matched = match.of(text);
  const size_t first = skip_while(matched, 0, is_space);
  if (first == matched.size()) return match;
  const size_t last = skip_back_while(matched, matched.size(), is_space);

  Span kept = match;
  const size_t first_break = matched.find('\n');
  const bool starts_a_line = match.begin == 0 || text[match.begin - 1] == '\n';
  if (first_break < first && !starts_a_line) kept.begin = match.begin + first_break + 1;
  const size_t last_break = matched.rfind('\n');
  if (last_break != std::string_view::npos && last_break >= last) {
    kept.end = match.begin + last_break + 1;
  }
  return kept;
}

Span whole_lines(std::string_view text, Span span) {
  const size_t last = span.empty() ? span.end : span.end - 1;
  return {line_begin(text, span.begin), std::min(line_end(text, last) + 1, text.size())};
}

bool holds_text_out_of_scope(const syntax::Document& document, Span lines,
                             syntax::ScopeFilter scope) {
  for (size_t offset = lines.begin; offset < lines.end; ++offset) {
    if (!is_space(document.text()[offset]) && !scope.admits(document.scopes().at(offset))) {
      return true;
    }
  }
  return false;
}

bool takes_half_of_a_pair_of_markers(const syntax::Document& document, Span lines) {
  const std::vector<syntax::Region>& regions = document.regions();
  auto region = std::ranges::partition_point(
      regions, [&](const syntax::Region& each) { return each.span.end <= lines.begin; });
  for (; region != regions.end() && region->span.begin < lines.end; ++region) {
    if (!lines.contains(region->span) && !region->body.contains(lines)) return true;
  }
  return false;
}

std::string_view reason_to_keep(const syntax::Document& document, Span lines,
                                syntax::ScopeFilter scope) {
  if (scope.admits_everything()) return {};
  if (holds_text_out_of_scope(document, lines, scope)) {
    return "the line is not deleted, as it also holds text outside the rule's scope";
  }
  if (takes_half_of_a_pair_of_markers(document, lines)) {
    return "the line is not deleted, as it opens or closes a comment or string that goes on";
  }
  return {};
}

}  // namespace

std::vector<Match> delete_lines(const std::vector<Match>& matches, const syntax::Document& document,
                                syntax::ScopeFilter scope) {
  const std::string_view text = document.text();
  std::vector<Match> result;
  // Both carry over to the next match, so that many matches on one long line stay linear.
  Span lines;
  std::string_view reason;
  size_t deleted_up_to = 0;
  for (const Match& match : matches) {
    if (match.kind != Match::Kind::bare) {
      result.push_back(match);
      continue;
    }
    const Span touched = without_spilled_space(text, match.span);
    if (!lines.contains(touched) || !lines.contains(touched.begin)) {
      lines = whole_lines(text, touched);
      reason = reason_to_keep(document, lines, scope);
    }
    if (!reason.empty()) {
      result.push_back({match.span, Match::Kind::unfixable, "", std::string(reason)});
    } else if (lines.end > deleted_up_to) {
      result.push_back({{std::max(lines.begin, deleted_up_to), lines.end}, Match::Kind::replaced});
      deleted_up_to = lines.end;
    }
  }
  return result;
}

}  // namespace rewright::rules
