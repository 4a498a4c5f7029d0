#pragma once

#include <string_view>

// What every Python has without installing anything, in any version from 2.7 to 3.14.
namespace rewright::lang::python {

/// A name that needs no import.
bool is_built_in(std::string_view name);
/// One of those that is a class, so that its members need no import either.
bool is_built_in_class(std::string_view name);
/// A top-level module of the standard library.
bool is_standard_module(std::string_view name);
/// What the interpreter sets in each module, such as `__file__`.
bool is_module_attribute(std::string_view name);

}  // namespace rewright::lang::python
