#pragma once

#include <set>
#include <string>

#include "lang/rust/crates.h"
#include "rewright/syntax/tokens.h"

namespace rewright::lang::rust {

/// Which of a module's names can be used outside it.
struct Privacy {
  using Names = std::set<std::string, std::less<>>;

  /// What a macro declares is not known, so only the open ones of its items can be listed.
  Names open_items;
  /// These are private to it, or `pub(super)` in a child.
  Names items;
  Names fields;
  Names calls;  ///< Methods, the constants of types, and the constructors of tuple structs.

  /// Whether a token of code may use one of `fields` or `calls`.
  bool may_hide_member(const syntax::Tokens& tokens, size_t at) const;
};

Privacy privacy_of(const Module& module, const Crates& crates, const finder::TreeView& tree);

}  // namespace rewright::lang::rust
