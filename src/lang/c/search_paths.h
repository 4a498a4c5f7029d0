#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/moves/moved_tree.h"

namespace rewright::lang::c {

/// The folders of the tree in which the compiler looks for an include, in its order.
struct SearchPath {
  std::vector<std::string> for_quotes;  ///< These come first, for `"a.h"` alone.
  std::vector<std::string> for_all;

  auto operator<=>(const SearchPath&) const = default;
};

/// What a `compile_commands.json` says.
class SearchPaths {
 public:
  /// Where one is looked for. Empty when there is none.
  static std::string database_in(const FileSystem& tree);
  SearchPaths(const FileSystem& tree, const std::string& database);

  /// A source's own. Any other file may be included under any of them.
  std::vector<const SearchPath*> of(std::string_view file) const;
  bool is_damaged() const { return is_damaged_; }

 private:
  std::set<SearchPath> all_;
  std::multimap<std::string, const SearchPath*, std::less<>> by_source_;
  bool is_damaged_ = false;
};

}  // namespace rewright::lang::c
