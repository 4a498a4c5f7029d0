#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/match/params.h"

namespace rewright::rules::pattern {

struct Hole {
  size_t capture = 0;
  bool is_list = false;  ///< `${name...}`
  bool in_brackets = false;
  bool in_string = false;
  /// A list owns the comma beside it, which is missing from the code when the list is empty.
  bool owns_comma_before = false;
  bool owns_comma_after = false;
};

/// Code with holes. Its literal text is not split into tokens, since that depends on the language:
/// the tokens of the code are laid against it.
struct Pattern {
  /// `first_captures` get the first numbers. Throws match::SyntaxError.
  Pattern(std::string_view written, const match::Params& params,
          std::vector<std::string> first_captures = {""});

  bool starts_with_hole() const { return literals.front().empty(); }
  bool ends_with_hole() const {
    return literals.back().empty() && !holes.empty() && !holes.back().is_list;
  }
  /// False for a part such as `f(` or `} else {`.
  bool is_balanced() const { return strays.empty(); }
  /// As in `(${a},)`.
  bool has_trailing_comma() const;

  /// Text that every match holds.
  std::string_view needle() const;

  std::vector<std::string> literals;  ///< Before each hole, and after the last.
  std::vector<Hole> holes;
  std::vector<std::string> captures;  ///< Their names, as match::Template wants them.
  std::string strays;                 ///< Its brackets that have no partner.
  size_t indent = 0;                  ///< Of its first line.
};

/// The brackets outside quotes that have no partner, in order.
std::string stray_brackets(std::string_view code);

}  // namespace rewright::rules::pattern
