#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/syntax/tokens.h"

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
  std::optional<size_t> arity;  ///< Of a method or a constructor, unless it varies.
  std::string parameter_types;

  /// False where the name at that token is called with another number of arguments.
  bool may_be_at(const syntax::Tokens& tokens, size_t at) const;
};

/// Those of all the types in a file, in order.
std::vector<Member> members_in(const syntax::Document& file);

/// Where each inner or local type of that name hides any other.
std::vector<Span> scopes_of_inner_type(const syntax::Document& file, std::string_view name);

/// The code without comments and the bodies of methods: all that another file can name.
std::string signatures_in(const syntax::Document& file);

/// False when the text has no member of that name that needs its package. It does not parse.
bool may_declare_for_package(std::string_view text, std::string_view name);

/// The types that a file declares its variables with.
class Variables {
 public:
  explicit Variables(const syntax::Document& file) : file_(file) {}

  /// The simple name of the type of the variable at `use`: `[]` for an array, and empty where it is
  /// inferred. Nothing when the file declares no such variable.
  std::optional<std::string_view> type_at(Span use) const;
  /// The same for what stands before the dot of `x.member`, which may be a class. Empty if unknown.
  std::string_view receiver_type(Span member) const;

 private:
  struct Declaration {
    Span scope;
    std::string_view type;
  };

  /// Sorted by where their scopes start.
  std::vector<Declaration> declarations_of(std::string_view written) const;

  const syntax::Document& file_;
  mutable std::map<std::string_view, std::vector<Declaration>> by_name_;
};

}  // namespace rewright::lang::java
