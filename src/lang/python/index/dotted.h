#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rewright/text/ascii.h"

// Names such as `a.b.c`, as text.
namespace rewright::lang::python::index::dotted {

inline std::string_view first(std::string_view name) { return name.substr(0, name.find('.')); }
inline std::string_view last(std::string_view name) { return name.substr(name.rfind('.') + 1); }
inline bool has_parent(std::string_view name) { return is_one_of('.', name); }

/// Empty for a name of one part.
inline std::string_view parent(std::string_view name) {
  return name.substr(0, has_parent(name) ? name.rfind('.') : 0);
}

/// Either may be empty.
inline std::string join(std::string_view head, std::string_view tail) {
  std::string name(head);
  if (!head.empty() && !tail.empty()) name += '.';
  return name += tail;
}

/// True for `prefix` itself and all below it. Everything is below the empty name.
inline bool is_under(std::string_view name, std::string_view prefix) {
  return prefix.empty() ||
         (name.starts_with(prefix) && (name.size() == prefix.size() || name[prefix.size()] == '.'));
}

/// What follows `prefix`, which `name` is under.
inline std::string_view below(std::string_view name, std::string_view prefix) {
  return prefix.empty() ? name : name.substr(std::min(name.size(), prefix.size() + 1));
}

inline bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_name_byte);
}

inline bool is_valid(std::string_view name) {
  return std::ranges::all_of(split(name, '.'), is_identifier);
}

}  // namespace rewright::lang::python::index::dotted
