#pragma once

#include <string_view>

#include "rewright/lang/module_system.h"
#include "rewright/rules/rule_spec.h"
#include "rewright/rules/value.h"

namespace rewright::rules {

/// Throws an Error at `value` when the language cannot use the name.
inline void require_name(const lang::ModuleSystem& language, std::string_view name,
                         lang::NameKind kind, const Value& value) {
  if (const auto bad = language.check_name(name, kind)) value.fail(bad->message, bad->advice);
}

/// Whether a `symbol` rule's `import` names a module, and is no statement.
inline bool is_bare_module(const RuleSpec& spec, const Value& import) {
  return import.is(Value::Type::string) &&
         spec.text_of(import).find_first_of(" \t\n") == std::string::npos;
}

}  // namespace rewright::rules
