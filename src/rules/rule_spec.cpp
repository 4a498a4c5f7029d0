#include "rewright/rules/rule_spec.h"

#include <algorithm>
#include <unordered_set>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"

namespace rewright::rules {
namespace {

/// Whether the value is an object with just this key.
bool is_wrapper(const Value& value, std::string_view key) {
  return value.members.size() == 1 && value.members.front().key.text == key;
}

}  // namespace

void CaptureConditions::add(size_t capture, match::Regex regex, bool is_negated) {
  regexes_.push_back({capture, std::move(regex), is_negated});
}

bool CaptureConditions::hold(const std::vector<std::string_view>& captures) const {
  return std::ranges::all_of(regexes_, [&](const OfText& wanted) {
    return wanted.regex.is_found_in(captures[wanted.capture]) != wanted.is_negated;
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

syntax::Kinds RuleSpec::kind_named(const Value& word) const {
  const std::vector<std::string_view>& words = syntax::kind_words();
  const std::string text = text_of(word);
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    word.fail("there is no kind " + in_quotes(text), suggest_choice(text, words));
  }
  return syntax::Kinds{1} << (found - words.begin());
}

CaptureConditions RuleSpec::conditions(const std::vector<std::string>& captures,
                                       bool takes_kinds) const {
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
    const Value* test = &member.value;
    bool is_negated = false;
    for (; is_wrapper(*test, "not"); test = test->find("not")) is_negated = !is_negated;
    if (!test->is(Value::Type::object)) {
      all.add(capture, regex_of(*test, {.whole = true}), is_negated);
    } else if (takes_kinds && is_wrapper(*test, "kind")) {
      all.add({capture, kind_named(*test->find("kind")), is_negated});
    } else {
      test->fail("this is no condition on a capture",
                 R"(write a regex, {"not": ...}, or for a pattern {"kind": ...})");
    }
  }
  return all;
}

}  // namespace rewright::rules
