#pragma once

#include <string_view>

// The words that no version of a language still in use takes as a name.
namespace rewright::syntax::keywords {

constexpr std::string_view c =
    "if else for while do switch case default break continue return goto sizeof "
    "void char short int long float double signed unsigned struct union enum typedef "
    "const volatile static extern auto register inline";

constexpr std::string_view cpp =
    "if else for while do switch case default break continue return goto sizeof "
    "void char short int long float double signed unsigned struct union enum typedef "
    "const volatile static extern auto register inline "
    "bool true false nullptr this new delete try catch throw noexcept operator "
    "class public protected private friend virtual explicit mutable "
    "namespace using template typename decltype typeid constexpr static_assert thread_local "
    "alignas alignof static_cast dynamic_cast const_cast reinterpret_cast "
    "and or not xor bitand bitor compl and_eq or_eq xor_eq not_eq";

constexpr std::string_view go =
    "package import const var type func struct interface map chan "
    "if else for range switch select case default fallthrough break continue return goto go defer";

constexpr std::string_view java =
    "package import class interface enum extends implements throws "
    "public protected private static final abstract native synchronized transient volatile "
    "strictfp void boolean byte char short int long float double true false null this super new "
    "instanceof if else for while do switch case default break continue return assert "
    "try catch finally throw goto const";

constexpr std::string_view javascript =
    "import export var const function class extends enum true false null this super new "
    "delete typeof void in instanceof if else for while do switch case default break continue "
    "return try catch finally throw with debugger";

constexpr std::string_view python =
    "import from as def class lambda global nonlocal del True False None and or not in is "
    "if elif else for while break continue return yield pass assert try except finally raise with "
    "async await";

constexpr std::string_view rust =
    "mod use extern crate pub fn struct enum trait impl type const static let mut ref move unsafe "
    "where as true false self Self super if else match loop while for in break continue return "
    "abstract become box do final macro override priv typeof unsized virtual yield";

}  // namespace rewright::syntax::keywords
