#pragma once

#include <vector>

#include "rewright/links/links.h"

namespace rewright::links {

/// Adds the targets of a `_redirects` file.
void add_host_redirect_links(std::string_view text, std::vector<Link>& found);

}  // namespace rewright::links
