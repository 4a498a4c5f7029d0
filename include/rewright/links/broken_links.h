#pragma once

#include <string>
#include <vector>

#include "rewright/links/pages.h"

namespace rewright::links {

struct BrokenLink {
  Span span;
  std::string message;  ///< With the nearest name that is there, if one is close.
};

/// Those of a file's links whose file or anchor is surely not there. A link to what a generator may
/// add as it builds, or to what lies outside the root, is not among them.
std::vector<BrokenLink> broken_links(const Pages& pages, const syntax::Document& file,
                                     const std::vector<Link>& links);

}  // namespace rewright::links
