#include "lang/python/index/module.h"

#include <algorithm>
#include <cassert>

#include "lang/python/index/dotted.h"

namespace rewright::lang::python::index {

std::string Module::spell(const std::vector<Span>& parts, size_t count) const {
  std::string name;
  for (size_t part = 0; part < std::min(count, parts.size()); ++part) {
    if (part > 0) name += '.';
    name += at(parts[part]);
  }
  return name;
}

std::string Module::identity_of(Id scope) const {
  std::string name;
  for (; scope != 0; scope = scopes[scope].parent) {
    name = dotted::join(scopes[scope].name.empty() ? "<unnamed>" : scopes[scope].name, name);
  }
  return dotted::join(identity, name);
}

bool Module::is_imported(Id variable) const {
  const std::vector<Id>& bindings = variables[variable].bindings;
  return !bindings.empty() && references[bindings.front()].role == Reference::Role::import;
}

Id Module::variable_in(Id scope, std::string_view name) const {
  const auto found = scopes[scope].variables.find(name);
  return found == scopes[scope].variables.end() ? no_id : found->second;
}

Id Module::look_up(std::string_view name, Id scope, size_t offset) const {
  for (Id at = scope; at != no_id; at = scopes[at].parent) {
    const bool is_class = scopes[at].kind == Scope::Kind::class_body;
    // Only a class's own statements see its names.
    const Id found = is_class && at != scope_of_statement(scope) ? no_id : variable_in(at, name);
    if (found != no_id) {
      // Until a class binds one of its names, that name is the module's.
      const bool is_early = is_class && variables[found].scope == at &&
                            offset < references[variables[found].bindings.front()].bound_from;
      return is_early ? variable_in(0, name) : found;
    }
    const Id header = scopes[at].type_parameters;
    if (header != no_id && variable_in(header, name) != no_id) return variable_in(header, name);
  }
  return no_id;
}

Id Module::scope_of_statement(Id scope) const {
  return scopes[scope].kind == Scope::Kind::type_parameters ? scopes[scope].parent : scope;
}

bool Module::runs_on_import(Id scope) const {
  while (scope != no_id && scopes[scope].kind != Scope::Kind::function)
    scope = scopes[scope].parent;
  return scope == no_id;
}

bool Module::is_inside(Id scope, Id outer) const {
  while (scope != no_id && scope != outer) scope = scopes[scope].parent;
  return scope == outer;
}

const StringLiteral* Module::string_around(Span span) const {
  const auto found = std::ranges::lower_bound(
      strings, span.end, {}, [](const StringLiteral& string) { return string.body.end; });
  return found != strings.end() && found->body.contains(span) ? &*found : nullptr;
}

std::vector<Id> Module::references_to(std::string_view name, Span span) const {
  const auto found = references_by_name.find(name);
  if (found == references_by_name.end()) return {};
  const auto begin_of = [&](Id reference) { return references[reference].parts.front().begin; };
  return {std::ranges::lower_bound(found->second, span.begin, {}, begin_of),
          std::ranges::lower_bound(found->second, span.end, {}, begin_of)};
}

std::optional<Span> Module::find_clash(Id variable, std::string_view new_name,
                                       const std::function<bool(Id)>& leaves) const {
  assert(variable < variables.size());
  const Variable& renamed = variables[variable];
  const bool is_member = scopes[renamed.scope].kind == Scope::Kind::class_body;
  const auto stays = [&](Id other) { return other == no_id || !leaves(other); };
  const auto is_nested = [&](Id other) {
    return other != no_id && variables[other].scope != renamed.scope &&
           is_inside(variables[other].scope, renamed.scope);
  };

  // The renamed variable would hide what the name means now.
  for (const Id id : references_to(new_name, scopes[renamed.scope].span)) {
    const Reference& other = references[id];
    const bool sees_it = is_member ? scope_of_statement(other.scope) == renamed.scope
                                   : is_inside(other.scope, renamed.scope);
    if (sees_it && !is_nested(other.variable) && stays(other.variable)) return other.parts.front();
  }
  // An inner variable would hide the renamed one.
  for (const std::vector<Id>* places : {&renamed.bindings, &renamed.uses}) {
    for (const Id id : *places) {
      const Reference& place = references[id];
      const Id inner = look_up(new_name, place.scope, place.parts.front().begin);
      if (is_nested(inner) && stays(inner)) {
        return references[variables[inner].bindings.front()].parts.front();
      }
    }
  }
  return std::nullopt;
}

}  // namespace rewright::lang::python::index
