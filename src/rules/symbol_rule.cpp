#include <fmt/core.h>

#include <algorithm>

#include "rewright/rules/registry.h"
#include "rewright/text/escape.h"
#include "rules/names.h"

namespace rewright::rules {
namespace {

class SymbolRule final : public TreeRule {
 public:
  SymbolRule(const lang::ModuleSystem& language, std::vector<lang::SymbolRename> renames)
      : language_(language), renames_(std::move(renames)) {}

  TreeWork prepare(const TreeView& tree) const override {
    return language_.rename_symbols(tree, renames_);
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

}  // namespace

Behaviour make_symbol_rule(const RuleSpec& spec) {
  const lang::ModuleSystem& language = lang::default_module_system();
  const Value* import = spec.object.find("import");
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
