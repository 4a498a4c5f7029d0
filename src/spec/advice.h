#pragma once

#include <optional>
#include <string>

#include "rewright/rules/registry.h"

namespace rewright::spec {

/// A remark on a rule that is valid, but unlikely to find what its author means.
std::optional<std::string> advice_on(const rules::RuleKind& kind, const rules::RuleSpec& spec,
                                     syntax::ScopeFilter scope);

/// Whether what a rule looks for has characters beyond ASCII, which only Unicode files can match.
bool seeks_non_ascii(const rules::RuleKind& kind, const rules::RuleSpec& spec);

}  // namespace rewright::spec
