#pragma once

#include <string_view>
#include <vector>

#include "rewright/lang/file_imports.h"

namespace rewright::lang {

/// How a grammar declares names. Each field lists node kinds, with spaces between them.
struct BindingRules {
  /// `kind.field`, or `kind` for any field: where a declared name stands.
  std::string_view declarations;
  /// The same for what may stand between the two, as a tuple's pattern does.
  std::string_view patterns;
  std::string_view scopes;
  /// Declarations that hold only after their end, unless they are the file's.
  std::string_view sequential;
  /// Scopes whose functions and constants are reached only as members.
  std::string_view member_owners;
  /// Expressions whose name only they themselves see.
  std::string_view self_named;
  /// Declarations that hold in all of the nearest of `functions`.
  std::string_view hoisted;
  std::string_view functions;
};

/// What each of `mentions` does. Those that name only a member or a key are left out.
std::vector<Binding> find_bindings(const syntax::Document& document, const BindingRules& rules,
                                   const std::vector<Span>& mentions);

}  // namespace rewright::lang
