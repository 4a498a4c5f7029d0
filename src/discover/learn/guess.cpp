#include "discover/learn/guess.h"

#include <fmt/core.h>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::discover::learning {
namespace {

std::string_view key_of(Guess::Kind kind) {
  constexpr std::string_view keys[] = {"move", "url",     "spelling", "text",  "identifier",
                                       "text", "pattern", "regex",    "regex", "regex"};
  return keys[static_cast<size_t>(kind)];
}

std::string subject_text(const LearnedRule& rule) {
  const std::string_view key = key_of(rule.kind);
  const auto& [from, to] = rule.pairs.front();
  if (rule.kind == Guess::Kind::dropped_line) {
    return fmt::format(R"("{}": {}, "delete": "line")", key, json_string(from));
  }
  if (rule.pairs.size() == 1 && rule.kind != Guess::Kind::spelling) {
    return fmt::format(R"("{}": {}, "to": {})", key, json_string(from), json_string(to));
  }
  std::vector<std::string> pairs;
  pairs.reserve(rule.pairs.size());
  for (const auto& pair : rule.pairs) {
    pairs.push_back(json_string(pair.first) + ": " + json_string(pair.second));
  }
  if (pairs.size() == 1) return fmt::format(R"("{}": {{{}}})", key, pairs[0]);
  return fmt::format("\"{}\": {{\n        {}\n      }}", key, join(pairs, ",\n        "));
}

std::string rule_text(const LearnedRule& rule) {
  std::vector<std::string> fields = {subject_text(rule)};
  if (rule.kind == Guess::Kind::word) fields[0] += R"(, "word": true)";
  if (!rule.in.empty()) fields.push_back(R"("in": )" + json_string(rule.in));
  if (!rule.not_in.empty()) fields.push_back(R"("not_in": )" + json_string(rule.not_in));

  std::vector<std::string> items;
  for (const auto& hole : rule.where)
    items.push_back(json_string(hole.first) + ": " + json_string(hole.second));
  if (!items.empty()) fields.push_back(fmt::format(R"("where": {{{}}})", join(items, ", ")));

  items.clear();
  for (const std::string& glob : rule.files) items.push_back(json_string(glob));
  if (!items.empty()) fields.push_back(fmt::format(R"("files": [{}])", join(items, ", ")));

  items.clear();
  for (const RuleExample& example : rule.examples) {
    items.push_back(fmt::format(
        "        {{\"file\": {},\n         \"before\": {},\n         \"after\":  {}}}",
        json_string(example.file), json_string(example.before), json_string(example.after)));
  }
  if (!items.empty()) {
    fields.push_back(fmt::format("\"examples\": [\n{}\n      ]", join(items, ",\n")));
  }
  return fmt::format("    // From {}.\n    {{\n      {}\n    }}", counted(rule.edits, "edit"),
                     join(fields, ",\n      "));
}

}  // namespace

std::string LearnedTransform::text() const {
  std::string json = "{\n  \"description\": \"Learned from a diff\",\n";
  if (wrap > 0) json += fmt::format("  \"wrap\": {},\n", wrap);
  if (align) json += "  \"align\": true,\n";
  json += "  \"rules\": [";
  for (const LearnedRule& rule : rules) {
    json += (&rule == &rules.front() ? "\n" : ",\n") + rule_text(rule);
  }
  return json + (rules.empty() ? "]\n}\n" : "\n  ]\n}\n");
}

}  // namespace rewright::discover::learning
