#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rewright/links/site.h"

namespace rewright::links {

/// One change to one file that keeps redirects. Those to the same file are made in order.
struct RedirectStep {
  std::string path;
  std::string page;  ///< The first page that it is for, by its new path.
  /// In order. Nothing when the file has no place for them.
  std::function<std::optional<std::vector<Edit>>(const syntax::Document& file)> edits;
  std::string failure;  ///< What a finding then says.
};

/// What gives each page whose URL has changed a redirect, and removes those whose source is a page
/// again. `moved` gives a file's path afterwards. The trees outlive the steps.
std::vector<RedirectStep> redirect_steps(const LinkTree& before, const LinkTree& after,
                                         const Generator::PathMap& moved);

}  // namespace rewright::links
