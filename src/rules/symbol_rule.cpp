#include <fmt/format.h>

#include <algorithm>

#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rules/move/move_rule.h"
#include "rules/names.h"

namespace rewright::rules {
namespace {

/// All before the last word.
std::string_view owner_of(std::string_view name) {
  return name.substr(0, skip_back_while(name, name.size(), is_name_byte));
}

class SymbolRule final : public TreeRule {
 public:
  SymbolRule(const lang::ModuleSystem& language, std::vector<lang::SymbolRename> renames)
      : language_(language), renames_(std::move(renames)) {}

  TreeWork prepare(const TreeView& tree) const override {
    TreeWork work = language_.rename_symbols(tree, renames_);
    if (work.moves.empty()) return work;
    // A name that takes its file along needs all that any move does.
    TreeWork all = move::move_paths(std::move(work.moves), tree);
    all.finders.insert(all.finders.begin(), work.finders.begin(), work.finders.end());
    all.findings.insert(all.findings.end(), work.findings.begin(), work.findings.end());
    return all;
  }

  std::vector<std::string> sought_words() const override {
    std::vector<std::string> words;
    for (const lang::SymbolRename& rename : renames_) {
      for (const std::string& name : {rename.from, rename.to.value_or("")})
        words.push_back(name.substr(owner_of(name).size()));
    }
    return words;
  }

  std::optional<finder::WordSwaps> word_swaps() const override {
    // Elsewhere a name may take its file along.
    if (&language_ != &lang::default_module_system()) return std::nullopt;
    finder::WordSwaps swaps{sought_words()};
    swaps.read = swaps.swapped;
    for (const lang::SymbolRename& rename : renames_) {
      if (!rename.to || owner_of(*rename.to) != owner_of(rename.from) || !rename.import.empty() ||
          rename.binding || rename.moves_definition)
        return std::nullopt;
      for (const std::string_view word : split(owner_of(rename.from), '.'))
        swaps.read.emplace_back(word);
      swaps.written.push_back(rename.to->substr(owner_of(*rename.to).size()));
    }
    return swaps;
  }

 private:
  const lang::ModuleSystem& language_;
  std::vector<lang::SymbolRename> renames_;
};

/// The item that comes nearest to `symbol`, of those that make it reachable.
std::optional<lang::Imported> binding_for(const lang::ModuleSystem& language,
                                          const std::vector<lang::Imported>& items,
                                          std::string_view symbol) {
  std::optional<lang::Imported> nearest;
  size_t longest = 0;
  for (const lang::Imported& item : items) {
    const std::string path = item.name.empty() ? item.module : item.module + "." + item.name;
    if (path.size() <= longest || !language.provides(path, symbol)) continue;
    nearest = item;
    longest = path.size();
  }
  return nearest;
}

const lang::ModuleSystem& chosen_language(const RuleSpec& spec) {
  const Value* value = spec.object.find("language");
  if (value == nullptr) return lang::default_module_system();
  const std::string wanted = spec.text_of(*value);
  std::vector<std::string_view> known;
  for (const lang::ModuleSystem* language : lang::module_systems()) {
    for (const std::string_view name : language->symbol_languages()) {
      if (name == wanted) return *language;
      known.push_back(name);
    }
  }
  value->fail(fmt::format("symbol cannot follow names in {}", in_quotes(wanted)),
              fmt::format(R"(choose one of {}, or use an "identifier" or "pattern" rule)",
                          join(known, ", ")));
}

}  // namespace

Behaviour make_symbol_rule(const RuleSpec& spec) {
  const lang::ModuleSystem& language = chosen_language(spec);
  const Value* import = spec.object.find("import");
  if (import != nullptr && &language != &lang::default_module_system()) {
    import->fail("in this language the new name says what to import", R"(remove "import")");
  }
  const bool is_bare = import != nullptr && is_bare_module(spec, *import);
  const std::string module = is_bare ? spec.text_of(*import) : "";
  if (is_bare) require_name(language, module, lang::NameKind::symbol, *import);
  std::vector<lang::Imported> items;
  for (const std::string& statement : spec.texts("import")) {
    std::ranges::move(language.parse_imports(statement), std::back_inserter(items));
  }
  const bool keeps_imports =
      spec.object.find("prune_imports") != nullptr && !spec.flag("prune_imports");
  std::vector<lang::SymbolRename> renames;
  bool is_import_used = false;
  for (const Pair& pair : spec.pairs()) {
    require_name(language, pair.from, lang::NameKind::symbol, *pair.from_value);
    if (pair.to) require_name(language, *pair.to, lang::NameKind::symbol, *pair.to_value);
    const bool takes_module = is_bare && pair.to && language.provides(module, *pair.to);
    renames.push_back({pair.from, pair.to, takes_module ? module : "",
                       pair.to ? binding_for(language, items, *pair.to) : std::nullopt,
                       keeps_imports});
    is_import_used |= takes_module || renames.back().binding;
  }
  if (const Value* definition = spec.object.find("definition")) {
    if (spec.text_of(*definition) != "move")
      definition->fail(R"("definition" can only be "move")", "write that, or remove the key");
    if (&language != &lang::default_module_system() || renames.size() != 1 || !renames[0].to) {
      definition->fail(R"(only the definition of one Python name with a "to" can move)",
                       "give each name a rule of its own");
    }
    renames[0].moves_definition = true;
  }
  if (is_bare && !is_import_used) {
    import->fail(fmt::format("no new name starts with {}", in_quotes(module)),
                 "name the module, or a package above it, that makes the new name reachable");
  } else if (import != nullptr && !is_import_used) {
    import->fail(
        "this imports no new name of the rule, and no module that holds one",
        "write a Python import such as `from io import StringIO` for the new name io.StringIO");
  }
  return std::make_shared<SymbolRule>(language, std::move(renames));
}

}  // namespace rewright::rules
