#pragma once

#include <string>
#include <vector>

#include "rewright/tree/tree.h"

namespace rewright::tree {

/// Where a PATH of the command line stands.
struct NamedPath {
  std::string place;  ///< Absolute, with no symlink but in the last place.
  Kind kind = Kind::missing;
};

/// One for each path. Throws Error for one that does not exist.
std::vector<NamedPath> locate(const std::vector<std::string>& paths);

}  // namespace rewright::tree
