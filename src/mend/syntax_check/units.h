#pragma once

#include <array>

#include "mend/syntax_check/blame.h"
#include "rewright/syntax/fragments.h"

namespace rewright::mend {

/// How many more are opened than closed: of each shape of bracket, and of `#if`.
using Balance = std::array<int, 4>;

/// Counts in the code of `span`, outside comments and strings.
Balance balance_of(const syntax::Document& document, Span span);

/// An edit that needs a parse.
struct CodeEdit {
  size_t index = 0;
  Balance shift{};  ///< What it does to the balance of the file.
};

/// Edits that are parsed together, since they share a statement or a pair of brackets.
struct Unit {
  syntax::Fragment fragment;
  std::vector<CodeEdit> edits;
};

std::vector<Unit> units_of(const syntax::Fragments& fragments, std::string_view text,
                           const EditSet& edits, const std::vector<CodeEdit>& in_code);

}  // namespace rewright::mend
