#include "lang/python/index/codebase.h"

#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/index/resolver.h"

namespace rewright::lang::python::index {

Codebase::Codebase(const finder::TreeView& tree, std::shared_ptr<const ModuleTable> modules,
                   NameSet focus)
    : cache_(tree, std::move(modules), std::move(focus)) {}

std::shared_ptr<const Module> Codebase::file(std::string_view path, std::string_view text,
                                             const NameSet& also) const {
  return cache_.file(path, text, also);
}

std::shared_ptr<Module> Codebase::sample(std::string_view path, std::string_view text) const {
  std::shared_ptr<Module> module = read_module(text, nullptr);
  module->path = path;
  module->identity = "<sample>";
  module->is_sample = true;
  return module;
}

Meanings Codebase::named(std::string_view dotted) const {
  Meanings all;
  // The longest part that names a module, so that a function of the same name does not win.
  for (std::string_view head = dotted; !head.empty() && all.empty(); head = dotted::parent(head)) {
    for (const std::string& stem : cache_.modules().find_all(head)) {
      const Meanings found = Resolver(cache_, stem)
                                 .descend({{Meaning::Kind::module, identity_of_stem(stem)}},
                                          dotted::below(dotted, head));
      all.insert(all.end(), found.begin(), found.end());
    }
  }
  all.push_back({Meaning::Kind::outside, std::string(dotted)});
  return all;
}

Meanings Codebase::mentioned(const Module& context, std::string_view dotted,
                             bool uses_bindings) const {
  Resolver resolver(cache_, context.path);
  const std::string_view root = dotted::first(dotted);
  const Id variable = uses_bindings ? context.variable_in(0, root) : no_id;
  if (variable != no_id) {
    return resolver.descend(resolver.values({{{}, "", &context, variable}}),
                            dotted::below(dotted, root));
  }
  std::string_view head = dotted;
  const std::string* stem = nullptr;
  while (!head.empty() && (stem = cache_.modules().find(head, context.path)) == nullptr) {
    head = dotted::parent(head);
  }
  const Meaning start = stem != nullptr ? Meaning{Meaning::Kind::module, identity_of_stem(*stem)}
                                        : Meaning{Meaning::Kind::outside};
  return resolver.descend({start}, dotted::below(dotted, head));
}

Meanings Codebase::meanings(const Module& module, const Reference& reference, size_t parts) const {
  return Resolver(cache_, module.path).meanings(module, reference, parts);
}

Meaning Codebase::imported(const Module& module, const ImportStatement& statement,
                           const std::vector<Span>& path, size_t parts) const {
  return Resolver(cache_, module.path).imported(module, statement, module.spell(path, parts));
}

Members Codebase::members(const Module& context, const Meanings& owners,
                          std::string_view name) const {
  return Resolver(cache_, context.path).members(owners, name);
}

Members Codebase::free_name(const Module& module, std::string_view name) const {
  return Resolver(cache_, module.path).free_name(module, name);
}

Meanings Codebase::values(const Module& context, const Members& members) const {
  return Resolver(cache_, context.path).values(members);
}

Meanings Codebase::resolution_order(const Meaning& type) const {
  return Resolver(cache_, "").resolution_order(type);
}

bool Codebase::derives(const Meaning& type, std::string_view base) const {
  return Resolver(cache_, "").derives(type, base);
}

}  // namespace rewright::lang::python::index
