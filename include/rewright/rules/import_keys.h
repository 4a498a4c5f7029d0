#pragma once

#include <memory>

#include "rewright/lang/import_upkeep.h"
#include "rewright/rules/registry.h"

namespace rewright::rules {

/// Reads `import` and `prune_imports`, which every rule takes. Null when they ask for nothing.
std::shared_ptr<const lang::ImportRule> read_import_keys(const RuleKind& kind,
                                                         const RuleSpec& spec);

}  // namespace rewright::rules
