#include <array>

#include "rewright/spec/program.h"
#include "rewright/text/error.h"
#include "testing/fuzz.h"

namespace rewright::testing {

/// A byte that chooses the language and the kind of rule, a pattern, a template, and then the file.
void fuzz(std::string_view input) {
  static constexpr std::array names = {"a.py", "a.c",  "a.cpp",  "a.js", "a.ts",  "a.tsx",
                                       "a.go", "a.rs", "a.java", "a.md", "a.lua", "a.html"};
  if (input.empty()) return;
  const auto choice = static_cast<uint8_t>(input.front());
  input.remove_prefix(1);
  const std::string name = names[choice % names.size()];
  std::vector<std::pair<std::string, std::string>> keys{{"pattern", std::string(take_line(input))}};
  const std::string second(take_line(input));
  switch (choice / names.size() % 6) {
    case 0:
      keys.emplace_back("delete", "statement");
      break;
    case 1:
      keys.emplace_back("delete", "line");
      break;
    case 2:
      keys.insert(keys.end(), {{"not_inside", second}, {"as", "statement"}});
      break;
    default:
      keys.emplace_back("to", second);
  }
  const DecodedText file(input);
  if (!file.damage().empty()) return;
  try {
    const spec::Program program = spec::compile({spec::one_rule_transform(keys)});
    const rules::Rule& rule = program.rules.front();
    const syntax::Document document(name, file.text(), syntax::language_of(name, ""));
    const auto& finder = *std::get<std::shared_ptr<const finder::Finder>>(rule.behaviour);
    size_t reached = 0;
    for (const finder::Match& match : rules::run_rule(rule, finder, document, file).matches) {
      must_hold(match.span.begin <= match.span.end && match.span.end <= file.text().size());
      if (match.kind != finder::Match::Kind::replaced) continue;
      must_hold(reached <= match.span.begin);
      reached = match.span.end;
    }
  } catch (const Error& error) {
    must_hold(error.what()[0] != '\0');
  }
}

}  // namespace rewright::testing
