#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::lang::python::index {

/// Names to look for as whole words.
class NameSet {
 public:
  NameSet() = default;
  explicit NameSet(std::string_view word) { add(word); }

  /// False when it was there already.
  bool add(std::string_view word) { return words_.emplace(word).second; }
  bool contains(std::string_view word) const { return words_.contains(word); }
  bool empty() const { return words_.empty(); }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

  /// In order.
  std::vector<Span> find_all(std::string_view text) const;
  bool is_in(std::string_view text) const { return !find_all(text).empty(); }

 private:
  std::set<std::string, std::less<>> words_;
};

}  // namespace rewright::lang::python::index
