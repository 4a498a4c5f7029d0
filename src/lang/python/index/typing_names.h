#pragma once

#include <map>
#include <set>
#include <string_view>

#include "lang/python/index/module.h"

namespace rewright::lang::python::index {

/// What a module has imported from `typing` so far, which decides whether a string is a type.
class TypingNames {
 public:
  void note(const Module& module, const ImportStatement& statement);
  /// What `typing` calls an expression such as `t.cast`. Empty for anything else.
  std::string_view name_of(std::string_view expression) const;
  /// Whether it is a class such as `List`, whose subscript holds types.
  bool is_generic(std::string_view expression) const;

 private:
  std::set<std::string_view> modules_;
  std::map<std::string_view, std::string_view> names_;  ///< The module's own, to typing's.
  bool has_all_ = false;
};

}  // namespace rewright::lang::python::index
