#include "rewright/rules/import_keys.h"

#include "rewright/text/escape.h"
#include "rules/names.h"

namespace rewright::rules {

std::shared_ptr<const lang::ImportRule> read_import_keys(const RuleKind& kind,
                                                         const RuleSpec& spec) {
  const bool is_symbol = kind.key == "symbol";
  auto rule = std::make_shared<lang::ImportRule>();
  const Value* import = spec.object.find("import");
  if (import != nullptr && !(is_symbol && is_bare_module(spec, *import))) {
    for (const Value* statement : import->as_strings()) {
      const std::string text = spec.text_of(*statement);
      if (rule->add(text)) continue;
      statement->fail(in_quotes(text) +
                          " is not an import statement in Python, JavaScript, "
                          "TypeScript, Go, Java, Rust, C or C++",
                      "write it whole, as the file would: `from math import prod`, "
                      "`import \"errors\"`, `use std::fmt;` or `#include <errno.h>`");
    }
  }
  const bool prunes = spec.object.find("prune_imports") != nullptr ? spec.flag("prune_imports")
                                                                   : !rule->wanted.empty();
  // A `symbol` rule drops imports itself, and knows better which of its edits need a new one.
  rule->prunes = prunes && !is_symbol;
  rule->adds_only_used = is_symbol;
  return rule->prunes || !rule->wanted.empty() ? rule : nullptr;
}

}  // namespace rewright::rules
