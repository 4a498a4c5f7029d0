#pragma once

#include <string_view>
#include <vector>

#include "links/scanners.h"

namespace rewright::links {

/// Adds the links of MyST's fenced directives. Returns the fence lines of those directives whose
/// body is Markdown, such as `{note}`.
std::vector<Span> scan_myst_directives(std::string_view text, Links& found);
/// Adds what looks like a role, in code too.
void scan_myst_roles(std::string_view text, Links& found);

}  // namespace rewright::links
