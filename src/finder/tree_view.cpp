#include <algorithm>

#include "rewright/finder/tree_rule.h"

namespace rewright::finder {

std::span<const std::string> TreeView::files_under(std::string_view directory) const {
  if (directory.empty()) return files();
  constexpr char after_slash = '/' + 1;
  return {std::ranges::lower_bound(files(), std::string(directory) + '/'),
          std::ranges::lower_bound(files(), std::string(directory) + after_slash)};
}

}  // namespace rewright::finder
