#pragma once

#include <map>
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
  /// Whether a role calls the name there a function, a class or data, which is seldom a member.
  bool is_top_level_at(size_t offset) const;
  /// What the page puts before the name at `offset`, the likeliest first.
  std::vector<std::string> prefixes_at(size_t offset) const;

 private:
  struct Class {
    std::string name;  ///< With those of the classes around it.
    Span body;
    size_t outer = 0;  ///< The number of the class around it, from 1; else 0.
  };

  /// The number of the innermost class whose body has `offset`, from 1; else 0.
  size_t class_at(size_t offset) const;

  std::string_view text_;
  std::vector<Span> modules_;
  std::vector<Class> classes_;
  std::map<size_t, bool> names_;  ///< Where each starts, and whether it is top-level.
};

/// False for a role of another domain, and for one that names a label, a page or a file.
bool may_name_python(std::string_view role);

}  // namespace rewright::lang::python
