#pragma once

#include <map>
#include <string>
#include <vector>

#include "lang/rust/crates.h"
#include "lang/rust/signatures.h"
#include "rewright/syntax/tokens.h"

namespace rewright::lang::rust {

/// Which of a module's names can be used outside it.
struct Privacy {
  /// Its items that are surely open. A macro may put any name together.
  Names open_items;
  /// These are private to it, or may be, or are restricted to it by a module below.
  Names items;
  std::map<std::string, Names, std::less<>> fields;  ///< With the types that have them.
  Names closed_structs;                              ///< Those that have such a field.
  Names closed_tuples;
  /// Methods and the constants of types, with the words that head their `impl`.
  std::map<std::string, Names, std::less<>> calls;
  Names aliases;
  bool has_unnamed_items = false;  ///< A macro or an `extern crate` may declare them.

  bool is_open(std::string_view item) const;
  /// The tokens of a file that may use a private member, in order.
  std::vector<size_t> uses_of_members(const syntax::Tokens& tokens, TypeReach& reach) const;
};

Privacy privacy_of(const Module& module, const Crates& crates, const finder::TreeView& tree);

}  // namespace rewright::lang::rust
