#pragma once

#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::links {

/// A stretch of Markdown between a mark that opens and one that closes: HTML or JSX tags, `:::`
/// fences, or Hugo's shortcodes. No page may be cut inside one.
struct Enclosure {
  Span span;            ///< From the start of the opening mark to that of the closing one.
  bool is_raw = false;  ///< What it holds is not read as part of the page.
};

/// By their ends. A mark without a partner makes none.
std::vector<Enclosure> enclosures_in(const syntax::Document& page);

}  // namespace rewright::links
