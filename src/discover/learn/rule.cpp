#include "discover/learn/rule.h"

#include <fmt/format.h>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

std::string json_list(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(json_string(text));
  return items.size() == 1 ? items[0] : "[" + join(items, ", ") + "]";
}

std::string rule_text(const LearnedRule& rule) {
  std::vector<std::string> fields = {rule.title()};
  const auto add = [&](std::string_view key, const std::vector<std::string>& texts) {
    if (!texts.empty()) fields.push_back(fmt::format(R"("{}": {})", key, json_list(texts)));
  };
  if (rule.kind == LearnedRule::Kind::word) fields[0] += R"(, "word": true)";
  if (!rule.as.empty()) add("as", {rule.as});
  if (!rule.inside.empty()) fields.push_back(R"("inside": )" + rule.inside);
  if (!rule.not_inside.empty()) fields.push_back(R"("not_inside": )" + rule.not_inside);
  if (!rule.where.empty()) fields.push_back(R"("where": {)" + join(rule.where, ", ") + "}");
  add("in", rule.in);
  add("not_in", rule.not_in);
  add("files", rule.files);
  add("exclude", rule.exclude);
  add("import", rule.imports);
  if (rule.prunes_imports) fields.emplace_back(R"("prune_imports": true)");

  std::vector<std::string> examples;
  examples.reserve(rule.examples.size());
  for (const RuleExample& example : rule.examples) {
    examples.push_back(fmt::format(
        "    {{\"file\": {},\n     \"before\": {},\n     \"after\":  {}}}",
        json_string(example.file), json_string(example.before), json_string(example.after)));
  }
  if (!examples.empty()) fields.push_back("\"examples\": [\n" + join(examples, ",\n") + "\n  ]");
  return "{\n  " + join(fields, ",\n  ") + "\n}";
}

}  // namespace

std::string LearnedRule::title() const {
  constexpr std::string_view keys[] = {"move",       "url",   "spelling", "text",
                                       "identifier", "regex", "pattern"};
  const std::string_view key = keys[static_cast<size_t>(kind)];
  const auto& [from, to] = pairs.front();
  if (only_finds) return fmt::format(R"("{}": {})", key, json_string(from));
  if (deletes) {
    return fmt::format(R"("{}": {}, "delete": "{}")", key, json_string(from),
                       kind == Kind::pattern ? "statement" : "line");
  }
  if (pairs.size() == 1 && kind != Kind::spelling) {
    return fmt::format(R"("{}": {}, "to": {})", key, json_string(from), json_string(to));
  }
  std::vector<std::string> members;
  members.reserve(pairs.size());
  for (const auto& pair : pairs)
    members.push_back(json_string(pair.first) + ": " + json_string(pair.second));
  if (members.size() == 1) return fmt::format(R"("{}": {{{}}})", key, members[0]);
  return fmt::format("\"{}\": {{\n    {}\n  }}", key, join(members, ",\n    "));
}

std::string LearnedTransform::text() const {
  std::string json = "{\n  \"description\": \"Learned from a diff\",\n";
  if (wrap > 0) json += fmt::format("  \"wrap\": {},\n", wrap);
  if (align) json += "  \"align\": true,\n";
  if (sort) json += "  \"sort\": true,\n";
  if (!exclude.empty()) {
    json += fmt::format(
        "  // Files that are finished or generated, records of the past and others' code.\n  "
        "\"exclude\": "
        "{},\n",
        json_list(exclude));
  }
  json += "  \"rules\": [";
  for (const LearnedRule& rule : rules) {
    json += fmt::format("\n    // From {}.", counted(rule.edits, "edit"));
    if (!rule.doubt.empty()) json += " Not taken: " + printable(rule.doubt) + ".";
    for (const std::string& note : rule.notes) json += "\n    // " + printable(note);
    const std::string text = rule_text(rule) + (&rule == &rules.back() ? "" : ",");
    for (const std::string_view line : split_lines(text))
      json += fmt::format("\n    {}{}", rule.doubt.empty() ? "" : "// ", line);
  }
  return json + (rules.empty() ? "]\n}\n" : "\n  ]\n}\n");
}

}  // namespace rewright::discover::learning
