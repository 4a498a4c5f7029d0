#pragma once

#include <string_view>

#include "rewright/lang/module_system.h"
#include "rewright/rules/value.h"

namespace rewright::rules {

/// Throws an Error at `value` when the language cannot use the name.
inline void require_name(const lang::ModuleSystem& language, std::string_view name,
                         lang::NameKind kind, const Value& value) {
  if (const auto bad = language.check_name(name, kind)) value.fail(bad->message, bad->advice);
}

}  // namespace rewright::rules
