#include "discover/learn/imports.h"

#include <algorithm>
#include <map>
#include <set>

#include "discover/learn/tokens.h"
#include "discover/learn/trial.h"
#include "rewright/lang/module_system.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

/// A statement for each thing that a text imports, with the name that it binds.
using Statements = std::map<std::string, std::string>;

Statements imports_of(const std::string& path, const std::string& text) {
  const syntax::Document document(path, text);
  const lang::ModuleSystem* system = lang::module_system_of(document);
  const lang::ImportContext context;
  const auto imports = system == nullptr ? nullptr : system->read_imports(document, context);
  Statements statements;
  if (!imports) return statements;
  for (const lang::Imported& item : imports->items()) {
    const lang::ImportLine& line = imports->lines()[item.line];
    std::string statement(line.span.of(text));
    if (item.list != lang::no_list && !imports->lists()[item.list].elements.empty()) {
      const std::vector<Span>& names = imports->lists()[item.list].elements;
      statement.replace(names.front().begin - line.span.begin,
                        names.back().end - names.front().begin, item.span.of(text));
    }
    if (line.span != line.declaration) statement.insert(0, "import ");
    if (system->parse_imports(statement).size() == 1)
      statements[std::string(trim(statement))] = item.local;
  }
  return statements;
}

bool has_name(const std::string& text, std::string_view name) {
  return std::ranges::count(tokens_of(text), name) > 0;
}

/// How many lines the rules leave other than the diff has them.
size_t misses_of(const std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts,
                 const std::vector<size_t>& chosen) {
  const std::optional<std::vector<EditSet>> edits = run_on({rules}, excerpts, chosen);
  if (!edits) return SIZE_MAX;
  size_t misses = 0;
  for (size_t index = 0; index < chosen.size(); ++index) {
    const std::string result = (*edits)[index].apply(excerpts[chosen[index]].text());
    const std::string goal = excerpts[chosen[index]].goal();
    std::map<std::string_view, ptrdiff_t> surplus;
    for (const std::string_view line : split_lines(result)) ++surplus[line];
    for (const std::string_view line : split_lines(goal)) --surplus[line];
    for (const auto& [line, count] : surplus) misses += line.empty() ? 0 : std::abs(count);
  }
  return misses;
}

}  // namespace

void learn_imports(std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts) {
  constexpr size_t most_files = 12;
  constexpr size_t most_rules = 12;
  if (rules.empty()) return;
  // Files whose imports change tell most, so they come first.
  std::vector<size_t> chosen;
  Statements present;
  Statements added;
  Statements removed;
  for (size_t index = 0; index < excerpts.size() && index < most_files * 4; ++index) {
    const Excerpt& excerpt = excerpts[index];
    if (excerpt.first_line > 1) continue;
    const Statements before = imports_of(excerpt.path, excerpt.text());
    const Statements after = imports_of(excerpt.path, excerpt.goal());
    if (before.empty() && after.empty()) continue;
    chosen.insert(before == after ? chosen.end() : chosen.begin(), index);
    present.insert(after.begin(), after.end());
    std::ranges::set_difference(after, before, std::inserter(added, added.end()));
    std::ranges::set_difference(before, after, std::inserter(removed, removed.end()));
  }
  if (chosen.empty()) return;
  chosen.resize(std::min(chosen.size(), most_files));

  std::optional<size_t> fewest;
  const auto keep_if = [&](std::vector<LearnedRule> tried, bool may_tie) {
    if (!fewest) fewest = misses_of(rules, excerpts, chosen);
    const size_t misses = misses_of(tried, excerpts, chosen);
    if (misses > *fewest || (misses == *fewest && !may_tie)) return false;
    fewest = misses;
    rules = std::move(tried);
    return true;
  };
  bool has_any = false;
  for (size_t index = 0; index < std::min(rules.size(), most_rules); ++index) {
    const std::string to = rules[index].pairs[0].second;
    const std::string before = rules[index].examples[0].before;
    const std::string after = rules[index].examples[0].after;
    // An `#include` binds no name, so only the diff can tell that it is needed.
    size_t tries = 0;
    for (const auto& [statement, name] : present) {
      const bool is_named = !name.empty() && has_name(to, name) && has_name(after, name) &&
                            !has_name(before, name) && to.find("{" + name + "}") == to.npos;
      const bool is_renamed = is_named && tokens_of(to).size() == 1;
      if (!(is_named || (name.empty() && added.contains(statement))) || ++tries > 3) continue;
      std::vector<LearnedRule> tried = rules;
      tried[index].imports.push_back(statement);
      if (!keep_if(std::move(tried), is_named && !is_renamed)) continue;
      has_any = true;
      if (is_named) break;
    }
    const auto is_freed = [&](const auto& item) {
      return has_name(before, item.second) && !has_name(after, item.second);
    };
    if (!rules[index].imports.empty() || std::ranges::none_of(removed, is_freed)) continue;
    std::vector<LearnedRule> tried = rules;
    tried[index].prunes_imports = true;
    has_any |= keep_if(std::move(tried), false);
  }
  for (size_t index = std::min(rules.size(), most_rules); has_any && index-- > 0;) {
    const auto is_its_example = [&](const auto& item) {
      return item.first.find(trim(rules[index].examples[0].before)) != std::string::npos;
    };
    if (std::ranges::none_of(removed, is_its_example)) continue;
    std::vector<LearnedRule> tried = rules;
    tried.erase(tried.begin() + static_cast<ptrdiff_t>(index));
    keep_if(std::move(tried), true);
  }
}

}  // namespace rewright::discover::learning
