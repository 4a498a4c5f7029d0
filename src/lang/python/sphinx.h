#pragma once

#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::python {

/// The directives, such as `currentmodule`, under which a Sphinx page leaves a module's name out.
class SphinxModules {
 public:
  explicit SphinxModules(const syntax::Document& document);

  /// The module that `name` is read in, if a role, a directive or a summary takes it. Else empty.
  std::string_view module_for(Span name) const;

 private:
  std::string_view text_;
  std::vector<Span> modules_;
  std::vector<size_t> names_;  ///< Where each name starts that is read in the current module.
};

}  // namespace rewright::lang::python
