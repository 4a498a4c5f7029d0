#pragma once

#include <string>
#include <vector>

#include "rewright/syntax/embedded.h"

namespace rewright::syntax {

/// A Jupyter notebook. Spans are in its JSON, and every list is in order.
struct Notebook {
  /// Those that hold any text: Markdown, or code in the kernel's language.
  std::vector<Embedded> cells;
  /// The strings of each cell's `source`, from the first quote to the last.
  std::vector<Span> sources;
  /// Ids and encoded data, in which letters mean nothing.
  std::vector<Span> opaque;
  JsonStyle style;
  /// Why it is no notebook, or empty. With a reason, the lists are empty.
  std::string damage;
};

}  // namespace rewright::syntax
