#include "plan/early_results.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"

namespace rewright::plan {
namespace {

bool is_dotted_name(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char c) { return is_name_byte(c) || c == '.'; });
}

bool only_swaps_names(const rules::RuleResult& result, std::string_view text) {
  return std::ranges::all_of(result.matches, [&](const finder::Match& match) {
    return !has_fix(match) ||
           (is_dotted_name(match.span.of(text)) && is_dotted_name(match.replacement));
  });
}

}  // namespace

void EarlyResults::add(size_t step, rules::RuleResult result, std::string_view text) {
  if (only_swaps_names(result, text)) results_.emplace(step, std::move(result));
}

std::optional<rules::RuleResult> EarlyResults::take(size_t step) {
  auto entry = results_.extract(step);
  if (entry.empty()) return std::nullopt;
  for (const OffsetMap& offsets : edits_) {
    for (finder::Match& match : entry.mapped().matches) {
      if (any_touches(offsets.replaced(), match.span)) return std::nullopt;
      match.span = offsets.to_edited(match.span);
    }
  }
  return std::move(entry.mapped());
}

void EarlyResults::expect(const rules::RuleResult& result, std::string_view text) {
  if (!results_.empty() && !only_swaps_names(result, text)) results_.clear();
}

void EarlyResults::follow(const EditSet& edits) {
  if (!results_.empty()) edits_.emplace_back(edits);
}

}  // namespace rewright::plan
