#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "rewright/rules/finders.h"
#include "rewright/rules/rule_spec.h"

namespace rewright::rules {

using Behaviour = std::variant<std::shared_ptr<const Finder>, std::shared_ptr<const TreeRule>>;

/// A key that says what a rule finds.
struct RuleKind {
  std::string_view key;
  Behaviour (*make)(const RuleSpec& spec);
  std::vector<std::string_view> own_keys;  ///< Beside those that every rule takes.
  syntax::ScopeFilter default_scope;
};

const std::vector<RuleKind>& rule_kinds();

}  // namespace rewright::rules
