#include <fmt/core.h>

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

}  // namespace

Behaviour make_symbol_rule(const RuleSpec& spec) {
  const lang::ModuleSystem& language = lang::default_module_system();
  const Value* import = spec.object.find("import");
  const std::string module = import != nullptr ? spec.text_of(*import) : "";
  if (import != nullptr) require_name(language, module, lang::NameKind::symbol, *import);
  std::vector<lang::SymbolRename> renames;
  bool is_import_used = false;
  for (const Pair& pair : spec.pairs()) {
    require_name(language, pair.from, lang::NameKind::symbol, *pair.from_value);
    if (pair.to) require_name(language, *pair.to, lang::NameKind::symbol, *pair.to_value);
    const bool takes_import = pair.to && language.provides(module, *pair.to);
    is_import_used |= takes_import;
    renames.push_back({pair.from, pair.to, takes_import ? module : ""});
  }
  if (import != nullptr && !is_import_used) {
    import->fail(fmt::format("no new name starts with {}", in_quotes(module)),
                 "name the module, or a package above it, that makes the new name reachable");
  }
  return std::make_shared<SymbolRule>(language, std::move(renames));
}

}  // namespace rewright::rules
