#pragma once

#include <map>
#include <set>

#include "lang/python/index/module_cache.h"

namespace rewright::lang::python::index {

/// Answers one question about names. Its effort is bounded, and what lies beyond is unknown.
class Resolver {
 public:
  /// Absolute names are looked for as the file `importer` would.
  Resolver(const ModuleCache& cache, std::string_view importer)
      : cache_(cache), importer_(importer) {}

  Meanings meanings(const Module& module, const Reference& reference, size_t parts);
  Meanings descend(Meanings owners, std::string_view dotted);
  Meaning imported(const Module& module, const ImportStatement& statement, std::string_view path);
  Members members(const Meanings& owners, std::string_view name);
  Members free_name(const Module& module, std::string_view name);
  Meanings values(const Members& members);
  bool derives(const Meaning& type, std::string_view base);
  Meanings resolution_order(const Meaning& type);

 private:
  class Step;

  Meaning absolute_module(std::string_view dotted, std::string_view importer) const;
  Meaning submodule(const Meaning& package, std::string_view name) const;
  Member module_member(const Meaning& owner, std::string_view name);
  std::optional<Member> star_member(const Module& module, std::string_view name, Members* guesses);
  std::optional<Member> class_member(const Meaning& type, std::string_view name, bool skips_own,
                                     Members& guesses);
  Meanings bases(const Meaning& type);

  Meanings member_values(const Member& member);
  Meanings variable_values(const Module& module, Id variable);
  Meanings binding_values(const Module& module, const Reference& binding);
  Meanings import_values(const Module& module, const ImportItem& item);
  Meanings call_values(const Module& module, const Call& call);
  Meanings whole(const Module& module, Id reference);

  const ModuleCache& cache_;
  std::string_view importer_;
  size_t steps_left_ = 2000;
  size_t depth_ = 0;
  std::set<std::pair<const Module*, Id>> open_variables_;
  std::map<std::pair<const Module*, Id>, Meanings> orders_;
};

}  // namespace rewright::lang::python::index
