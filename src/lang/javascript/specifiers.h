#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rewright/syntax/document.h"

// A specifier is the string that names a module, as in `import x from "./x"`.
namespace rewright::lang::javascript {

struct Specifier {
  enum class Kind : uint8_t {
    module,
    file,    ///< A path with its extension, as `new URL()` and `/// <reference>` take.
    prefix,  ///< The start of one that is put together at run time, or a pattern.
    beside,  ///< What follows `__dirname` in the argument of `require`.
  };

  Span span;  ///< Without quotes.
  Kind kind = Kind::module;
  bool is_in_comment = false;
};

/// JavaScript or TypeScript.
bool is_script(const syntax::Document& document);
/// A page's scripts, or the statements of MDX.
std::vector<syntax::Embedded> scripts_in(const syntax::Document& page);
/// Those of a script, or of all the scripts in a page, in order.
std::vector<Specifier> specifiers_in(const syntax::Document& document);
// These two are for a script, also within HTML, and need no lexing.
/// False when the byte at `offset` is surely in none.
bool may_lie_in_specifier(std::string_view text, size_t offset);
/// False when the loader's argument that starts there is one plain string, or has none.
bool may_be_put_together(std::string_view text, size_t argument);

/// For a specifier `beside`: its literal parts joined, and whether those are all.
std::pair<std::string, bool> path_beside(const syntax::Document& document, const Specifier& first);

bool is_relative(std::string_view specifier);
/// The package that a bare specifier names: `@shop/cart` for `@shop/cart/tax`.
std::string_view package_name_of(std::string_view specifier);

}  // namespace rewright::lang::javascript
