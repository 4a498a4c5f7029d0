#include <algorithm>
#include <set>

#include "lang/python/index/binder.h"

namespace rewright::lang::python::index {
namespace {

Id ensure_variable(Module& module, Id scope, std::string_view name) {
  const auto [entry, is_new] =
      module.scopes[scope].variables.try_emplace(name, static_cast<Id>(module.variables.size()));
  if (is_new) module.variables.push_back({name, scope});
  return entry->second;
}

/// `:=` is the only store in a comprehension, and it binds outside it.
Id binding_scope(const Module& module, const Reference& reference) {
  Id scope = reference.scope;
  if (reference.role != Reference::Role::store) return scope;
  while (module.scopes[scope].kind == Scope::Kind::comprehension) {
    scope = module.scopes[scope].parent;
  }
  return scope;
}

}  // namespace

void bind_variables(Module& module, const std::vector<Declaration>& declarations) {
  std::set<std::pair<Id, std::string_view>> nonlocals;
  for (const Declaration& declaration : declarations) {
    const Reference& reference = module.references[declaration.reference];
    const std::string_view name = module.at(reference.parts.front());
    if (declaration.is_global) {
      const Id variable = ensure_variable(module, 0, name);
      module.scopes[reference.scope].variables[name] = variable;
    } else {
      nonlocals.emplace(reference.scope, name);
    }
  }

  std::vector<Id> named;
  for (Id id = 0; id < module.references.size(); ++id) {
    if (module.references[id].head == Reference::Head::name) named.push_back(id);
  }
  std::ranges::sort(named, {}, [&](Id id) { return module.references[id].parts.front().begin; });
  for (const Id id : named) {
    Reference& reference = module.references[id];
    const std::string_view name = module.at(reference.parts.front());
    module.references_by_name[name].push_back(id);
    const Id scope = binding_scope(module, reference);
    if (!reference.binds() || nonlocals.contains({scope, name})) continue;
    reference.variable = ensure_variable(module, scope, name);
    module.variables[reference.variable].bindings.push_back(id);
  }
  for (const Id id : named) {
    Reference& reference = module.references[id];
    if (reference.variable != no_id) continue;
    const Span root = reference.parts.front();
    reference.variable = module.look_up(module.at(root), reference.scope, root.begin);
    if (reference.variable == no_id) continue;
    Variable& variable = module.variables[reference.variable];
    (reference.binds() ? variable.bindings : variable.uses).push_back(id);
  }
}

}  // namespace rewright::lang::python::index
