#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::python {

/// The names that Sphinx's roles, directives and summaries take, and the directives, such as
/// `currentmodule` and `autoclass`, under which they may be short.
class SphinxNames {
 public:
  explicit SphinxNames(const syntax::Document& document);

  bool starts_at(size_t offset) const;
  /// What the page puts before the name at `offset`, the innermost first.
  std::vector<std::string> prefixes_at(size_t offset) const;

 private:
  struct Class {
    Span name;
    size_t end = 0;  ///< Of its body.
  };

  std::string_view text_;
  std::vector<Span> modules_;
  std::vector<Class> classes_;
  std::vector<size_t> names_;  ///< Where each starts.
};

}  // namespace rewright::lang::python
