#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::java {

struct Member {
  enum class Kind : uint8_t { field, method, constructor, type, enum_constant };

  Kind kind = Kind::field;
  std::string name;
  Span span;
  Span body;          ///< Of the type that declares it.
  std::string owner;  ///< That type's name. Empty for an anonymous class.
  bool is_static = false;
  bool needs_package = false;  ///< It is neither public nor private.
  bool is_protected = false;
};

/// Those of all the types in a file, in order.
std::vector<Member> members_in(const syntax::Document& file);

}  // namespace rewright::lang::java
