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

Imports imports_of(const std::string& path, std::string_view text) {
  const syntax::Document document(path, text);
  const lang::ModuleSystem* system = lang::module_system_of(document);
  const lang::ImportContext context;
  const auto imports = system == nullptr ? nullptr : system->read_imports(document, context);
  Imports found;
  if (!imports) return found;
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
      found.statements[std::string(trim(statement))] = item.local;
    if (!item.name.empty()) found.modules[item.name] = item.module;
  }
  return found;
}

bool has_name(const std::string& text, std::string_view name) {
  const Tokens tokens = tokens_of(text);
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == name && (at == 0 || (tokens[at - 1] != "." && tokens[at - 1] != "::")))
      return true;
  }
  return false;
}

namespace {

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

/// Changes the rules one step at a time, and keeps each step that brings them nearer the diff.
class ImportSearch {
 public:
  ImportSearch(std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts)
      : rules_(rules), excerpts_(excerpts) {
    constexpr size_t most_files = 12;
    for (size_t index = 0; index < std::min(excerpts.size(), most_files * 4); ++index) {
      const Excerpt& excerpt = excerpts[index];
      if (excerpt.first_line > 1) continue;
      const Statements before = imports_of(excerpt.path, excerpt.text()).statements;
      const Statements after = imports_of(excerpt.path, excerpt.goal()).statements;
      if (before.empty() && after.empty()) continue;
      // Files whose imports change tell most, so they come first.
      chosen_.insert(before == after ? chosen_.end() : chosen_.begin(), index);
      known_.insert(before.begin(), before.end());
      present_.insert(after.begin(), after.end());
      std::ranges::set_difference(after, before, std::inserter(added_, added_.end()));
      std::ranges::set_difference(before, after, std::inserter(removed_, removed_.end()));
    }
    chosen_.resize(std::min(chosen_.size(), most_files));
  }

  bool add_imports(size_t index) {
    const LearnedRule rule = rules_[index];
    if (!rule.edits_code) return false;
    const std::string& to = rule.pairs[0].second;
    const auto brings = [&](const std::string& from, const std::string& into,
                            const std::string& name) {
      return has_name(into, name) && !has_name(from, name);
    };
    const RuleExample& example = rule.examples[0];
    // A rule that renames a name in its import has seen to that.
    for (const auto& old : removed_) {
      const size_t at = old.first.rfind(old.second);
      const auto is_its_new_name = [&](const auto& item) {
        return item.first == std::string(old.first).replace(at, old.second.size(), item.second) &&
               !known_.contains(item.first) && brings(example.before, example.after, item.second);
      };
      if (at != to.npos && brings(example.after, example.before, old.second) &&
          std::ranges::any_of(added_, is_its_new_name))
        return false;
    }
    size_t tries = 0;
    std::set<std::string> bound;
    for (const auto& [statement, name] : present_) {
      if (bound.contains(name)) continue;
      const bool is_named = has_name(to, name) && brings(example.before, example.after, name) &&
                            to.find("{" + name + "}") == to.npos;
      // An `#include` binds no name, so only the diff can tell that it is needed.
      if (!(is_named || (name.empty() && added_.contains(statement))) || ++tries > 4) continue;
      std::vector<LearnedRule> tried = rules_;
      tried[index].imports.push_back(statement);
      if (keep(std::move(tried), is_named && to != name) && is_named) bound.insert(name);
    }
    if (!rules_[index].imports.empty()) return true;
    std::vector<LearnedRule> tried = rules_;
    tried[index].prunes_imports = true;
    const auto is_freed = [&](const auto& item) {
      return brings(example.after, example.before, item.second);
    };
    return std::ranges::any_of(removed_, is_freed) && keep(std::move(tried), false);
  }

  /// Drops a rule for the lines of imports, if the others now see to those.
  void drop_if_needless(size_t index) {
    const std::string line(trim(rules_[index].examples[0].before));
    if (std::ranges::none_of(removed_,
                             [&](const auto& item) { return item.first.find(line) != line.npos; }))
      return;
    std::vector<LearnedRule> tried = rules_;
    tried.erase(tried.begin() + static_cast<ptrdiff_t>(index));
    keep(std::move(tried), true);
  }

 private:
  bool keep(std::vector<LearnedRule> tried, bool may_tie) {
    if (!fewest_) fewest_ = misses_of(rules_, excerpts_, chosen_);
    const size_t misses = misses_of(tried, excerpts_, chosen_);
    if (misses > *fewest_ || (misses == *fewest_ && !may_tie)) return false;
    fewest_ = misses;
    rules_ = std::move(tried);
    return true;
  }

  std::vector<LearnedRule>& rules_;
  const std::vector<Excerpt>& excerpts_;
  std::vector<size_t> chosen_;
  Statements known_;  ///< Before the diff.
  Statements present_;
  Statements added_;
  Statements removed_;
  std::optional<size_t> fewest_;
};

}  // namespace

void learn_imports(std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts) {
  if (rules.empty()) return;
  const size_t count = std::min<size_t>(rules.size(), 12);
  ImportSearch search(rules, excerpts);
  bool has_any = false;
  for (size_t index = 0; index < count; ++index) has_any |= search.add_imports(index);
  for (size_t index = count; has_any && index-- > 0;) search.drop_if_needless(index);
}

}  // namespace rewright::discover::learning
