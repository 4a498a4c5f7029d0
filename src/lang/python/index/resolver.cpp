#include "lang/python/index/resolver.h"

#include <algorithm>
#include <utility>

#include "lang/python/index/class_order.h"
#include "lang/python/index/dotted.h"
#include "rewright/text/path.h"

namespace rewright::lang::python::index {
namespace {

using Is = Meaning::Kind;

Meaning module_at(std::string_view stem) { return {Is::module, identity_of_stem(stem)}; }

Meaning defined_by(const Module& module, Id scope) {
  const bool is_class = module.scopes[scope].kind == Scope::Kind::class_body;
  return {is_class ? Is::type : Is::function, module.identity_of(scope), &module, scope};
}

Member member_at(const Meaning& owner, const Module& module, Id variable) {
  const Variable& found = module.variables[variable];
  return {owner, dotted::join(module.identity_of(found.scope), found.name), &module, variable};
}

Id bound_variable(const Module& module, Id scope, std::string_view name) {
  const Id variable = module.variable_in(scope, name);
  return variable != no_id && module.variables[variable].bindings.empty() ? no_id : variable;
}

void add_all(Meanings& all, Meanings more) {
  for (Meaning& meaning : more) {
    const auto is_same = [&](const Meaning& known) {
      return known.kind == meaning.kind && known.identity == meaning.identity;
    };
    if (std::ranges::none_of(all, is_same)) all.push_back(std::move(meaning));
  }
}

/// Outside the tree, a class is told by its capital.
Meanings instances_of(Meanings types) {
  for (Meaning& type : types) {
    const std::string_view name = dotted::last(type.identity);
    const bool looks_like_class = is_upper(byte_at(name, name.find_first_not_of('_'))) &&
                                  !type.identity.starts_with("typing.");
    const bool is_class = type.kind == Is::type || (type.kind == Is::outside && looks_like_class);
    type.kind = Is::instance;
    if (!is_class) type = {};
  }
  return types;
}

/// Whether `import *` takes the name, if the module has it.
bool may_export(const Module& module, std::string_view name) {
  return module.exports.contains(name) || (!module.exports_are_complete && name[0] != '_');
}

bool imports_submodule(const Module& package, std::string_view name) {
  return std::ranges::any_of(package.imports, [&](const ImportStatement& statement) {
    return std::ranges::any_of(statement.path, [&](Span part) { return package.at(part) == name; });
  });
}

}  // namespace

/// Counts one step down; false when the effort is spent.
class Resolver::Step {
 public:
  explicit Step(Resolver& resolver) : resolver_(resolver) {
    ++resolver_.depth_;
    if (resolver_.steps_left_ > 0) --resolver_.steps_left_;
  }
  ~Step() { --resolver_.depth_; }
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  explicit operator bool() const { return resolver_.depth_ < 100 && resolver_.steps_left_ > 0; }

 private:
  Resolver& resolver_;
};

Meaning Resolver::absolute_module(std::string_view dotted, std::string_view importer) const {
  const std::string* stem = cache_.modules().find(dotted, importer);
  if (stem != nullptr) return module_at(*stem);
  if (!dotted::has_parent(dotted) || dotted.size() > 1000) {
    return {Is::outside, std::string(dotted)};
  }
  return submodule(absolute_module(dotted::parent(dotted), importer), dotted::last(dotted));
}

Meaning Resolver::submodule(const Meaning& package, std::string_view name) const {
  Meaning found{Is::outside, dotted::join(package.identity, name)};
  if (package.kind == Is::module && cache_.modules().holds(stem_of_identity(found.identity))) {
    found.kind = Is::module;
  }
  return found;
}

Meaning Resolver::imported(const Module& module, const ImportStatement& statement,
                           std::string_view path) {
  if (statement.dots == 0) return absolute_module(path, module.path);
  std::string_view directory = module.path;
  for (size_t dot = 0; dot < statement.dots; ++dot) {
    if (directory.empty() || module.is_sample) return {};
    directory = parent_path(directory);
  }
  return submodule(module_at(directory), path);
}

/// The last `import *` that supplies the name wins. Each module is searched once, so the search
/// needs no bound, and a chain may have any length.
std::optional<Member> Resolver::star_member(const Module& module, std::string_view name,
                                            Members* guesses) {
  struct Frame {
    const Module* module = nullptr;
    size_t stars_left = 0;
    Meaning origin;
  };
  std::set<const Module*> seen = {&module};
  std::vector<Frame> frames = {{&module, module.star_imports.size()}};
  while (!frames.empty()) {
    Frame& frame = frames.back();
    if (frame.stars_left == 0) {
      if (guesses != nullptr && frame.origin.kind != Is::unknown) {
        guesses->push_back(
            {frame.origin, dotted::join(frame.origin.identity, name), nullptr, no_id, true});
      }
      frames.pop_back();
      continue;
    }
    const Module& importer = *frame.module;
    const ImportStatement& statement = importer.imports[importer.star_imports[--frame.stars_left]];
    const Meaning origin = imported(importer, statement, importer.spell(statement.path));
    const Module* source =
        origin.kind == Is::module ? cache_.at_stem(stem_of_identity(origin.identity)) : nullptr;
    if (source == nullptr) {
      frames.push_back({nullptr, 0, origin});
    } else if (may_export(*source, name)) {
      if (const Id variable = bound_variable(*source, 0, name); variable != no_id) {
        Member found = member_at(origin, *source, variable);
        found.is_through_star = true;
        return found;
      }
      frames.push_back(
          {source, seen.insert(source).second ? source->star_imports.size() : 0, origin});
    }
  }
  return std::nullopt;
}

Member Resolver::module_member(const Meaning& owner, std::string_view name) {
  Member member{owner, dotted::join(owner.identity, name)};
  const Module* module = cache_.at_stem(stem_of_identity(owner.identity));
  if (module == nullptr) return member;
  if (const Id variable = bound_variable(*module, 0, name); variable != no_id) {
    return member_at(owner, *module, variable);
  }
  if (submodule(owner, name).kind == Is::module) return member;
  member = star_member(*module, name, nullptr).value_or(member);
  member.owner = owner;
  return member;
}

Meanings Resolver::bases(const Meaning& type) {
  Meanings all;
  if (type.module == nullptr) return all;
  for (const Id base : type.module->scopes[type.scope].bases) {
    add_all(all, whole(*type.module, base));
  }
  return all;
}

Meanings Resolver::resolution_order(const Meaning& type) {
  const Step step(*this);
  if (!step || type.module == nullptr) return {type};
  // Until it is worked out, a class that inherits from itself stands alone.
  const auto [entry, is_new] = orders_.try_emplace({type.module, type.scope}, Meanings{type});
  if (!is_new) return entry->second;
  Meanings direct = bases(type);
  std::erase_if(direct, [](const Meaning& base) {
    return base.identity.empty() || base.identity == "object";
  });
  std::vector<Meanings> orders;
  for (const Meaning& base : direct) orders.push_back(resolution_order(base));
  orders.push_back(std::move(direct));
  add_all(entry->second, merge_orders(std::move(orders)));
  return entry->second;
}

std::optional<Member> Resolver::class_member(const Meaning& type, std::string_view name,
                                             bool skips_own, Members& guesses) {
  const auto own_member = [&](const Meaning& holder) -> std::optional<Member> {
    const Id variable = bound_variable(*holder.module, holder.scope, name);
    return variable != no_id ? std::optional(member_at({}, *holder.module, variable))
                             : std::nullopt;
  };
  // The bases' files are not read for a member that the class has itself.
  if (type.module != nullptr && !skips_own) {
    if (std::optional<Member> found = own_member(type)) return found;
  }
  const Meanings order = resolution_order(type);
  for (size_t at = type.module != nullptr ? 1 : 0; at < order.size(); ++at) {
    const Meaning& holder = order[at];
    if (holder.module != nullptr) {
      if (std::optional<Member> found = own_member(holder)) return found;
    } else if (!holder.identity.empty() && holder.identity != "object") {
      guesses.push_back({{}, dotted::join(holder.identity, name)});
    }
  }
  return std::nullopt;
}

bool Resolver::derives(const Meaning& type, std::string_view base) {
  const Step step(*this);
  if (type.identity == base) return true;
  if (!step) return false;
  return std::ranges::any_of(bases(type), [&](const Meaning& next) { return derives(next, base); });
}

Members Resolver::members(const Meanings& owners, std::string_view name) {
  Members all;
  for (const Meaning& owner : owners) {
    if (owner.kind == Is::module) {
      all.push_back(module_member(owner, name));
    } else if (owner.kind == Is::outside) {
      const std::string full = dotted::join(owner.identity, name);
      const std::string* stem = cache_.modules().find(full, importer_);
      all.push_back({owner, stem != nullptr ? identity_of_stem(*stem) : full});
    } else if (owner.kind == Is::function || owner.kind == Is::plain_value) {
      // This lets a dotted name reach a function inside a function.
      all.push_back({owner, dotted::join(owner.identity, name)});
    } else {
      Members guesses;
      const std::optional<Member> found =
          class_member(owner, name, owner.kind == Is::parent, guesses);
      all.push_back(found ? *found : guesses.size() == 1 ? guesses.front() : Member{});
      all.back().owner = owner;
    }
  }
  return all;
}

Members Resolver::free_name(const Module& module, std::string_view name) {
  const Meaning self{Is::module, module.identity};
  if (const auto outer = module.inherited.find(name); outer != module.inherited.end()) {
    return {member_at(self, *outer->second, outer->second->variable_in(0, name))};
  }
  // Importing a submodule also sets its name in the package.
  if (module.is_package && imports_submodule(module, name) &&
      submodule(self, name).kind == Is::module) {
    return {{self, dotted::join(module.identity, name)}};
  }
  Members guesses;
  if (std::optional<Member> found = star_member(module, name, &guesses)) return {*found};
  const Meaning top{Is::outside};
  guesses.push_back(module.is_sample ? members({top}, name).front()
                                     : Member{top, std::string(name)});
  return guesses;
}

Meanings Resolver::member_values(const Member& member) {
  const bool is_bound = member.variable != no_id;
  if (is_bound && !open_variables_.contains({member.module, member.variable})) {
    Meanings found = variable_values(*member.module, member.variable);
    if (member.owner.kind == Is::module || member.owner.module == nullptr) return found;
    // A descriptor in a class stands for whatever its `__get__` returns.
    for (Meaning& value : found) {
      Members guesses;
      if (value.kind == Is::instance && value.module != nullptr &&
          class_member(value, "__get__", false, guesses))
        value = {Is::unknown, member.identity};
    }
    return found;
  }
  // In a package, `from . import name` asks for the very name that it binds.
  if (member.identity.starts_with('@') &&
      cache_.modules().holds(stem_of_identity(member.identity))) {
    return {{Is::module, member.identity}};
  }
  if (is_bound) return {};
  if (member.owner.kind == Is::plain_value) return {{Is::plain_value}};
  const bool is_named = member.owner.kind == Is::outside || member.owner.kind == Is::module;
  return {{is_named ? Is::outside : Is::unknown, member.identity}};
}

Meanings Resolver::values(const Members& members) {
  Meanings all;
  for (const Member& member : members) {
    Meanings found = member_values(member);
    for (Meaning& meaning : found) meaning.is_through_star = member.owner.is_through_star;
    add_all(all, std::move(found));
  }
  return all;
}

Meanings Resolver::variable_values(const Module& module, Id variable) {
  constexpr size_t most_meanings = 16;
  if (!open_variables_.emplace(&module, variable).second) return {};
  Meanings all;
  for (const Id binding : module.variables[variable].bindings) {
    const Step step(*this);
    if (!step || all.size() > most_meanings) {
      add_all(all, {Meaning{}});
      break;
    }
    add_all(all, binding_values(module, module.references[binding]));
  }
  open_variables_.erase({&module, variable});
  for (Meaning& meaning : all) {
    if (meaning.kind != Is::unknown || !meaning.identity.empty()) continue;
    meaning.identity = member_at({}, module, variable).identity;
  }
  return all;
}

Meanings Resolver::binding_values(const Module& module, const Reference& binding) {
  if (binding.role == Reference::Role::import) {
    return import_values(module, module.import_items[binding.source]);
  }
  if (binding.role == Reference::Role::definition) return {defined_by(module, binding.source)};
  const Scope& scope = module.scopes[binding.scope];
  if (scope.receiver != Scope::Receiver::nothing && !scope.parameters.empty() &&
      &module.references[scope.parameters.front()] == &binding) {
    Meaning receiver = defined_by(module, scope.parent);
    if (scope.receiver == Scope::Receiver::instance) receiver.kind = Is::instance;
    return {receiver};
  }
  Meanings assigned = whole(module, binding.value);
  const bool says_nothing = assigned.empty() || assigned.front().kind == Is::unknown;
  if (binding.annotation == no_id || !says_nothing) return assigned;
  return instances_of(whole(module, binding.annotation));
}

Meanings Resolver::import_values(const Module& module, const ImportItem& item) {
  const ImportStatement& statement = module.imports[item.statement];
  if (!statement.is_from) {
    const std::string path = module.spell(item.path, item.alias.empty() ? 1 : SIZE_MAX);
    return {absolute_module(path, module.path)};
  }
  const std::string_view importer = std::exchange(importer_, module.path);
  Meanings found = values(members({imported(module, statement, module.spell(statement.path))},
                                  module.at(item.path.front())));
  importer_ = importer;
  return found;
}

Meanings Resolver::call_values(const Module& module, const Call& call) {
  const Meanings callees = whole(module, call.callee);
  const std::string_view name = callees.empty() ? std::string_view() : callees.back().identity;
  const Id first = call.positional.empty() ? no_id : call.positional.front();
  if (name == "functools.partial" || name == "functools.partialmethod" || name == "staticmethod") {
    return whole(module, first);
  }
  if (name == "collections.namedtuple") return {{Is::outside, "tuple"}};
  if (dotted::last(name) == "with_metaclass") {
    Meanings types;
    for (size_t at = 1; at < call.positional.size(); ++at) {
      add_all(types, whole(module, call.positional[at]));
    }
    return types;
  }
  if (name != "super" && name != "type") return instances_of(callees);

  Id scope = call.scope;
  while (scope != 0 && module.scopes[scope].kind != Scope::Kind::class_body) {
    scope = module.scopes[scope].parent;
  }
  Meanings types =
      first == no_id && scope != 0 ? Meanings{defined_by(module, scope)} : whole(module, first);
  for (Meaning& type : types) {
    const bool fits =
        type.module != nullptr && type.kind == (name == "type" ? Is::instance : Is::type);
    type.kind = name == "type" ? Is::type : Is::parent;
    if (!fits) type = {};
  }
  return types;
}

Meanings Resolver::whole(const Module& module, Id reference) {
  return reference == no_id ? Meanings(1)
                            : meanings(module, module.references[reference], SIZE_MAX);
}

Meanings Resolver::descend(Meanings owners, std::string_view dotted) {
  if (dotted.empty()) return owners;
  for (const std::string_view name : split(dotted, '.')) {
    if (const Step step(*this); !step) return {Meaning{}};
    if (name == "__class__" && owners.size() == 1 && owners.front().kind == Is::instance) {
      owners.front().kind = owners.front().module != nullptr ? Is::type : Is::outside;
    } else {
      owners = values(members(owners, name));
    }
  }
  return owners;
}

Meanings Resolver::meanings(const Module& module, const Reference& reference, size_t parts) {
  const Step step(*this);
  if (!step || std::min(parts, reference.parts.size()) > 100) return {Meaning{}};
  const std::string path = module.spell(reference.parts, parts);
  switch (reference.head) {
    case Reference::Head::name:
      break;
    case Reference::Head::call:
      return descend(call_values(module, module.calls[reference.source]), path);
    case Reference::Head::literal:
      return descend({{Is::plain_value}}, path);
    case Reference::Head::nothing:
      return {};
    case Reference::Head::expression:
      return {Meaning{}};
  }
  const std::string_view root = dotted::first(path);
  if (reference.variable != no_id && !module.variables[reference.variable].bindings.empty()) {
    return descend(variable_values(module, reference.variable), dotted::below(path, root));
  }
  Members found = free_name(module, root);
  for (Member& member : found) member.owner.is_through_star = member.is_through_star;
  return descend(values(found), dotted::below(path, root));
}

}  // namespace rewright::lang::python::index
