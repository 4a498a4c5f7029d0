#pragma once

#include <map>
#include <mutex>

#include "lang/moves/type_reach.h"
#include "lang/rust/crates.h"

namespace rewright::lang::rust {

/// The token after the `<...>` that starts there, or that token. One with bounds is no group.
size_t after_generics(const syntax::Tokens& tokens, size_t at);

/// The types that each item of a crate names outside the bodies of functions. A crate is read on
/// first need. Threads share it.
class Signatures {
 public:
  using ByItem = std::map<std::string, Names, std::less<>>;

  Signatures(const Crates& crates, const finder::TreeView& tree) : crates_(crates), tree_(tree) {}

  /// Of a file in the crate of `module`.
  TypeReach reach_of(const syntax::Tokens& file, const Module& module) const;

 private:
  const ByItem& items_of(const Module& root) const;

  const Crates& crates_;
  const finder::TreeView& tree_;
  mutable std::mutex mutex_;
  mutable std::map<const Module*, ByItem> by_root_;
};

}  // namespace rewright::lang::rust
