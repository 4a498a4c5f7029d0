#include "rules/pattern/query.h"

#include <algorithm>

#include "rules/pattern/validity.h"

namespace rewright::rules::pattern {
namespace {

std::vector<Pattern> read_patterns(const RuleSpec& spec, const std::vector<std::string>& captures) {
  std::vector<Pattern> patterns;
  for (const Value* item : spec.subject.as_strings()) {
    patterns.push_back(read_located(
        *item, [&](std::string_view text) { return Pattern(text, spec.params, captures); }));
  }
  if (patterns.empty()) spec.subject.fail("this list is empty", "give it a pattern");
  return patterns;
}

std::vector<std::string> shared_captures(const RuleSpec& spec) {
  const std::vector<Pattern> patterns = read_patterns(spec, {""});
  std::vector<std::string> shared = patterns.front().captures;
  for (const Pattern& pattern : patterns) {
    std::erase_if(shared, [&](const std::string& name) {
      return std::ranges::count(pattern.captures, name) == 0;
    });
  }
  return shared;
}

}  // namespace

Query::Query(const RuleSpec& spec)
    : captures(shared_captures(spec)),
      patterns(read_patterns(spec, captures)),
      prefilters(patterns.begin(), patterns.end()),
      to(spec.replacement(captures)),
      conditions(spec.conditions(captures, true)),
      narrowing(spec, conditions) {
  if (const Value* unit = spec.object.find("delete")) {
    deletes = spec.text_of(*unit) == "line" ? Deletes::line : Deletes::statement;
  }
  check_is_code(spec, *this);
}

bool Query::may_match(std::string_view text) const {
  return std::ranges::any_of(prefilters, [&](const Prefilter& one) { return one.may_match(text); });
}

}  // namespace rewright::rules::pattern
