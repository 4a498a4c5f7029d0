#include "rewright/rules/rule_spec.h"

#include <algorithm>
#include <unordered_set>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"

namespace rewright::rules {

void CaptureConditions::add(size_t capture, match::Regex regex) {
  conditions_.emplace_back(capture, std::move(regex));
}

bool CaptureConditions::hold(const std::vector<std::string_view>& captures) const {
  return std::ranges::all_of(conditions_, [&](const auto& condition) {
    return condition.second.is_found_in(captures[condition.first]);
  });
}

std::string expanded(const Value& value, const match::Params& params) {
  return read_located(value, [&](std::string_view text) { return params.expand(text); });
}

bool RuleSpec::flag(std::string_view key) const {
  const Value* value = object.find(key);
  return value != nullptr && value->as_bool();
}

std::vector<std::string> RuleSpec::texts(std::string_view key) const {
  std::vector<std::string> all;
  if (const Value* value = object.find(key)) {
    for (const Value* item : value->as_strings()) all.push_back(text_of(*item));
  }
  return all;
}

std::vector<Pair> RuleSpec::pairs() const {
  const Value* to = object.find("to");
  std::vector<Pair> all;
  const auto add = [&](const Value& from_value, const Value* to_value) {
    all.push_back({text_of(from_value), std::nullopt, &from_value, to_value});
    if (to_value != nullptr) all.back().to = text_of(*to_value);
    if (all.back().from.empty()) from_value.fail("there is nothing to find", "give it some text");
  };
  if (!subject.is(Value::Type::object)) {
    add(subject, to);
    return all;
  }

  if (const Value* action = to != nullptr ? to : object.find("delete")) {
    action->fail("the pairs already say what to write", "remove this, or give a single string");
  }
  all.reserve(subject.members.size());
  std::unordered_set<std::string_view> seen;
  for (const Value::Member& member : subject.members) {
    add(member.key, &member.value);
    if (!params.empty() && !seen.insert(all.back().from).second) {
      member.key.fail(in_quotes(all.back().from) + " comes twice", "keep one of the pairs");
    }
  }
  return all;
}

match::Regex RuleSpec::regex_of(const Value& value, match::Regex::Options options) const {
  return read_located(value, [&](std::string_view written) {
    if (const size_t at = written.find('\b'); at != std::string_view::npos) {
      throw match::SyntaxError("this regex holds a backspace, which is how JSON reads \\b",
                               "write \\\\b for a word boundary", at);
    }
    const std::string pattern = params.expand(written, match::Params::Target::regex);
    if (pattern.empty()) throw match::SyntaxError("the regex is empty", "give it some text", 0);
    try {
      return match::Regex(pattern, options);
    } catch (match::SyntaxError& error) {
      // After a param, offsets in the pattern no longer fit what was written.
      if (pattern != written) error.offset = std::min(error.offset, written.find("${"));
      throw;
    }
  });
}

std::optional<match::Template> RuleSpec::replacement(
    const std::vector<std::string>& captures) const {
  for (const std::string& name : captures) {
    if (params.declares(name)) {
      subject.fail(in_quotes(name) + " is both a capture and a param", "rename one of them");
    }
  }
  const Value* to = object.find("to");
  if (to == nullptr) return std::nullopt;
  return read_located(
      *to, [&](std::string_view text) { return match::Template(text, captures, params, tables); });
}

CaptureConditions RuleSpec::conditions(const std::vector<std::string>& captures) const {
  CaptureConditions all;
  const Value* where = object.find("where");
  if (where == nullptr) return all;

  std::vector<std::string> numbers;
  for (size_t number = 0; number < captures.size(); ++number) {
    numbers.push_back(std::to_string(number));
  }
  for (const Value::Member& member : where->as_object()) {
    std::vector<std::string_view> known;
    size_t capture = 0;
    for (; capture < captures.size(); ++capture) {
      const std::string& name = captures[capture].empty() ? numbers[capture] : captures[capture];
      if (member.key.text == name || member.key.text == numbers[capture]) break;
      if (capture > 0) known.emplace_back(name);
    }
    if (capture == captures.size()) {
      member.key.fail("there is no capture " + in_quotes(member.key.text),
                      suggest_choice(member.key.text, known));
    }
    all.add(capture, regex_of(member.value, {.whole = true}));
  }
  return all;
}

}  // namespace rewright::rules
