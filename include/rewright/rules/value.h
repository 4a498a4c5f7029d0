#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/source.h"

namespace rewright::rules {

/// A JSON value that knows where it was written. The `as_` functions throw a located Error when
/// the type is another.
struct Value {
  enum class Type : uint8_t { null, boolean, number, string, list, object };
  struct Member;

  Type type = Type::null;
  std::string text;  ///< A string's content, or a number or boolean as written.
  std::vector<Value> items;
  std::vector<Member> members;
  Location location;

  bool is(Type wanted) const { return type == wanted; }
  bool as_bool() const;
  size_t as_count() const;
  /// Without params expanded.
  const std::string& as_string() const;
  const std::vector<Value>& as_list() const;
  const std::vector<Member>& as_object() const;
  /// A list's items, or a lone string as a list of one.
  std::vector<const Value*> as_strings() const;

  /// An object's member, or null.
  const Value* find(std::string_view key) const;
  /// Fails at the first key that is not among `keys`, and offers the nearest.
  void allow_only(const std::vector<std::string_view>& keys) const;

  [[noreturn]] void fail(std::string_view problem, std::string_view advice) const;
  /// Points at a byte of a string's content.
  [[noreturn]] void fail_at(size_t offset, std::string_view problem, std::string_view advice) const;
};

struct Value::Member {
  Value key;
  Value value;
};

}  // namespace rewright::rules
