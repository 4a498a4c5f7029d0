#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>

#include "rewright/syntax/tokens.h"

namespace rewright::lang {

using Names = std::set<std::string, std::less<>>;

/// The types that a file can have a value of: those that it names, and those that their signatures
/// name in turn. It goes by names alone, so it errs towards too many.
class TypeReach {
 public:
  /// Gives the types in the signatures of all that has a name.
  using Signatures = std::function<Names(std::string_view name)>;

  TypeReach(const syntax::Tokens& file, Signatures signatures);

  /// It looks only as far as it must, and says yes where that is too far.
  bool may_hold(std::string_view type);

 private:
  Signatures signatures_;
  Names known_;
  std::deque<std::string_view> pending_;
  size_t most_names_ = 0;
};

}  // namespace rewright::lang
