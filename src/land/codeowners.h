#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/glob.h"

namespace rewright::land {

/// Where GitHub and GitLab look for the file. The first that exists counts.
constexpr std::array<std::string_view, 4> codeowners_places = {
    ".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"};

/// Read by GitLab's rules if it has sections or lies in .gitlab, and else by GitHub's.
class CodeOwners {
 public:
  CodeOwners(std::string_view place, std::string_view bytes);

  /// In lower case. The path is from the top of the work tree.
  std::set<std::string> of(std::string_view path) const;

 private:
  struct Line {
    GlobList pattern;
    bool reaches_below = true;  ///< Also what lies in a folder that it matches.
    bool is_exclusion = false;
    std::vector<std::string> owners;
  };

  std::map<std::string, std::vector<Line>> sections_;  ///< By name, in lower case.
};

}  // namespace rewright::land
