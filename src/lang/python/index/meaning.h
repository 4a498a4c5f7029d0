#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lang/python/index/module.h"

namespace rewright::lang::python::index {

/// One thing that an expression may stand for.
struct Meaning {
  enum class Kind : uint8_t {
    unknown,
    plain_value,  ///< A number, a list, a string...
    outside,      ///< Something that the tree does not define.
    module,
    type,
    function,
    instance,  ///< Of the class that the other fields describe.
    parent,    ///< `super()` in that class.
  };

  Kind kind = Kind::unknown;
  /// The same however it is reached: its dotted name, which for what the tree holds starts with
  /// `@` and goes by way of the file's path.
  std::string identity;
  const Module* module = nullptr;  ///< Where a type or function is defined.
  Id scope = no_id;
  bool is_through_star = false;  ///< It was reached by a name that only `import *` supplies.
};
using Meanings = std::vector<Meaning>;

/// Where a name is found. What it is bound to there may lie elsewhere.
struct Member {
  Meaning owner;         ///< What was asked.
  std::string identity;  ///< Empty when that cannot be told.
  const Module* module = nullptr;
  Id variable = no_id;
  bool is_through_star = false;
};
using Members = std::vector<Member>;

/// The identity of the module or directory at `stem`.
std::string identity_of_stem(std::string_view stem);
/// The inverse of identity_of_stem().
std::string stem_of_identity(std::string_view identity);

}  // namespace rewright::lang::python::index
