#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::lang::python {

/// The directives, such as `currentmodule`, under which a Sphinx page leaves a module's name out.
class SphinxModules {
 public:
  explicit SphinxModules(std::string_view text);

  /// The module that `name` is read in, if a role, a directive or a summary takes it. Else empty.
  std::string_view module_for(Span name) const;

 private:
  std::string_view text_;
  std::vector<Span> modules_;
};

}  // namespace rewright::lang::python
