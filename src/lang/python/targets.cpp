#include "lang/python/targets.h"

#include <algorithm>
#include <mutex>

#include "lang/python/renames.h"

namespace rewright::lang::python {
namespace {

using index::Meaning;
using index::Module;
using index::Reference;
using MeaningKind = Meaning::Kind;

constexpr std::string_view constructors[] = {"__init__", "__new__"};

bool is_constructor(std::string_view name) { return std::ranges::count(constructors, name) > 0; }

/// The class that defines a function, if one does.
std::optional<Meaning> class_of(const Meaning& function) {
  const Id scope = function.module->scopes[function.scope].parent;
  if (function.module->scopes[scope].kind != index::Scope::Kind::class_body) return std::nullopt;
  return Meaning{MeaningKind::type, function.module->identity_of(scope), function.module, scope};
}

/// What precedes `span` on its line, less the indentation.
std::string_view line_before(const Module& module, Span span) {
  constexpr size_t longest_line = 300;
  const std::string_view lead =
      module.at({span.begin - std::min(span.begin, longest_line), span.begin});
  return lead.substr(skip_while(lead, lead.rfind('\n') + 1, is_blank));
}

/// Whether a line that starts with `name` puts something into a variable of the module.
bool is_filled(const Module& module, std::string_view name, std::string_view rest) {
  return module.variable_in(0, name) != no_id &&
         (rest.starts_with('[') || rest.starts_with(".append(") || rest.starts_with(".update("));
}

}  // namespace

Targets::Targets(const TreeView& tree, const index::Codebase& codebase,
                 const std::vector<std::string>& of)
    : codebase_(codebase) {
  for (const std::string& name : of) {
    names_.add(dotted::last(name));
    if (name.starts_with("*.")) {
      any_object_.emplace(dotted::last(name));
      is_in_tree_ = has_unseen_signature_ = true;
      continue;
    }
    const size_t known = functions_.size();
    for (const Meaning& meaning : codebase.named(name)) add(meaning);
    has_unseen_signature_ |= functions_.size() == known;
  }
  add_relatives(tree);
  add_forerunners(tree);
  add_aliases(tree);
  focus_ = names_;
  for (const std::string& name : holder_names_) focus_.add(name);
  if (std::ranges::any_of(identities_, [](auto& name) { return name.ends_with(".__init__"); })) {
    for (const std::string_view word : {"__init__", "__new__", "__class__", "cls"})
      focus_.add(word);
  }
}

void Targets::add(const Meaning& meaning) {
  const std::string_view name = dotted::last(meaning.identity);
  const std::string_view parent = dotted::parent(meaning.identity);
  if (name.empty() || meaning.kind == MeaningKind::module) return;
  identities_.insert(meaning.identity);
  if (meaning.kind == MeaningKind::function) functions_.push_back(meaning);
  is_in_tree_ |= meaning.kind != MeaningKind::outside;
  names_.add(is_constructor(name) || name == "__call__" ? dotted::last(parent) : name);
  if (meaning.kind == MeaningKind::type) {
    for (const std::string_view method : constructors) {
      const index::Members members = codebase_.members(*meaning.module, {meaning}, method);
      for (const Meaning& found : codebase_.values(*meaning.module, members)) {
        if (found.kind == MeaningKind::function) add(found);
      }
    }
  }
  if (meaning.kind != MeaningKind::function) {
    identities_.insert(dotted::join(meaning.identity, "__init__"));
    if (is_constructor(name)) identities_.emplace(parent);
  }
  // A subclass's constructor is its own, and overrides nothing.
  if (is_constructor(name)) return;
  if (meaning.kind == MeaningKind::function) {
    if (const std::optional<Meaning> owner = class_of(meaning)) {
      owners_[std::string(name)].push_back(*owner);
    }
  } else if (!parent.empty()) {
    owners_[std::string(name)].push_back({MeaningKind::outside, std::string(parent)});
  }
}

void Targets::add_relatives(const TreeView& tree) {
  index::Meanings all;
  for (const auto& entry : owners_) all.insert(all.end(), entry.second.begin(), entry.second.end());
  const Family family(tree, codebase_, all);
  for (const auto& [name, owners] : owners_) {
    mixins_[name] = family.mixins_of(owners);
    if (name != "__init_subclass__") continue;
    // It is called by naming its class, or an heir, as a base.
    for (const Meaning& owner : owners) names_.add(dotted::last(owner.identity));
    for (const Meaning& type : family.relatives_of(owners)) names_.add(dotted::last(type.identity));
  }
}

void Targets::add_forerunners(const TreeView& tree) {
  std::vector<std::pair<std::string_view, Meaning>> methods;
  index::Meanings owners;
  for (const Meaning& function : functions_) {
    const std::optional<Meaning> owner = class_of(function);
    if (!owner || !is_constructor(dotted::last(function.identity))) continue;
    methods.emplace_back(dotted::last(function.identity), *owner);
    owners.push_back(*owner);
  }
  const Family family(tree, codebase_, owners);
  for (const auto& [name, owner] : methods) {
    for (const std::string& mixin : family.mixins_before(owner)) {
      forerunners_[std::string(name)].insert(mixin);
      // Its file may not mention any target.
      holder_names_.add(dotted::last(mixin));
    }
  }
}

bool Targets::is_next_in_an_heir(const Module& module, const Reference& callee) const {
  if (callee.head != Reference::Head::call || callee.parts.size() != 1) return false;
  const auto classes = forerunners_.find(module.at(callee.parts.front()));
  return classes != forerunners_.end() &&
         std::ranges::any_of(codebase_.meanings(module, callee, 0), [&](const Meaning& owner) {
           return owner.kind == MeaningKind::parent && classes->second.contains(owner.identity);
         });
}

bool Targets::escapes(const Module& module, const Reference& use) const {
  return use.role == Reference::Role::use && use.callee_of == no_id && !use.parts.empty() &&
         !use.is_member_set && names_.contains(module.at(use.parts.back())) &&
         fit(module, use, codebase_.meanings(module, use, SIZE_MAX)) == Fit::yes;
}

/// The functions that return a target, and the variables that hold one among other things.
std::vector<std::string> Targets::holders_in(const Module& module) const {
  std::vector<std::string> holders;
  const Reference* assigned = nullptr;
  for (Id id = 0; id < module.references.size(); ++id) {
    const Reference& use = module.references[id];
    if (use.role == Reference::Role::store) assigned = &use;
    if (!escapes(module, use)) continue;
    const std::string_view line = line_before(module, use.parts.front());
    const std::string_view first = line.substr(0, skip_while(line, 0, is_name_byte));
    const bool is_local = module.scopes[use.scope].kind == index::Scope::Kind::function;
    if (is_local && line.find("return ") != std::string_view::npos && use.argument_of == no_id) {
      holders.push_back(module.identity_of(use.scope));
    } else if (assigned != nullptr && assigned->bound_from >= use.parts.back().end) {
      if (is_local || assigned->value == id || assigned->annotation == id) continue;
      holders.push_back(
          dotted::join(module.identity_of(assigned->scope), module.at(assigned->parts.front())));
    } else if (is_filled(module, first, line.substr(first.size()))) {
      holders.push_back(dotted::join(module.identity, first));
    }
  }
  return holders;
}

bool Targets::is_among_first(std::string_view parameter, size_t arguments) const {
  return !has_unseen_signature_ && std::ranges::all_of(functions_, [&](const Meaning& function) {
    const Module& module = *function.module;
    const index::Scope& scope = module.scopes[function.scope];
    const size_t receivers = scope.receiver == index::Scope::Receiver::nothing ? 0 : 1;
    for (size_t at = 0; at < std::min(arguments + receivers, scope.parameters.size()); ++at) {
      const Reference& given = module.references[scope.parameters[at]];
      if (module.at(given.parts.front()) == parameter) return true;
      if (!given.takes_keyword) break;
    }
    return false;
  });
}

/// Other names under which a module offers a target: imports, assignments and subclasses.
std::vector<std::string_view> Targets::aliases_in(const Module& module) const {
  const auto ends_in_name = [&](Id id) {
    if (id != no_id && module.references[id].head == Reference::Head::call &&
        module.references[id].parts.empty()) {
      const index::Call& call = module.calls[module.references[id].source];
      return names_.is_in(
          module.at({call.span.begin, std::min(call.span.end, call.span.begin + 200)}));
    }
    return id != no_id && !module.references[id].parts.empty() &&
           names_.contains(module.at(module.references[id].parts.back()));
  };
  std::vector<std::string_view> aliases;
  for (const Reference& binding : module.references) {
    if (!binding.binds() || names_.contains(module.at(binding.parts.front()))) continue;
    bool is_candidate = ends_in_name(binding.value);
    if (binding.role == Reference::Role::import) {
      is_candidate = names_.contains(module.at(module.import_items[binding.source].path.back()));
    } else if (binding.role == Reference::Role::definition) {
      is_candidate = std::ranges::any_of(module.scopes[binding.source].bases, ends_in_name);
    }
    const bool is_local = module.scopes[binding.scope].kind == index::Scope::Kind::function;
    if (is_candidate && !is_local &&
        fit(module, binding, codebase_.meanings(module, binding, 1)) != Fit::no) {
      aliases.push_back(module.at(binding.parts.front()));
    }
  }
  return aliases;
}

void Targets::add_aliases(const TreeView& tree) {
  std::mutex mutex;
  for (index::NameSet fresh = names_; !fresh.empty();) {
    index::NameSet found;
    search_modules(tree, codebase_, needles_of(fresh), fresh, [&](const Module& module) {
      const std::vector<std::string_view> aliases = aliases_in(module);
      const std::vector<std::string> holders = holders_in(module);
      const std::lock_guard lock(mutex);
      holders_.insert(holders.begin(), holders.end());
      for (const std::string& holder : holders) holder_names_.add(dotted::last(holder));
      for (const std::string_view alias : aliases) found.add(alias);
    });
    for (const std::string& alias : found) names_.add(alias);
    fresh = std::move(found);
  }
}

Targets::Fit Targets::fit_member(const Meaning& type, std::string_view name) const {
  const auto owners = owners_.find(name);
  if (owners == owners_.end()) return Fit::no;
  const Relation found = relation_of(codebase_, {type}, owners->second, mixins_.find(name)->second);
  return found == Relation::same ? Fit::yes : found == Relation::unsure ? Fit::maybe : Fit::no;
}

Targets::Fit Targets::fit_special(const Module& context, const Meaning& owner,
                                  std::string_view method) const {
  const index::Members members = codebase_.members(context, {owner}, method);
  if (has(members.front().identity)) return Fit::yes;
  Fit best = Fit::no;
  for (const Meaning& found : codebase_.values(context, members)) {
    if (found.kind == MeaningKind::function) best = std::max(best, fit(context, found));
  }
  return best;
}

Targets::Fit Targets::fit(const Module& context, const Meaning& meaning) const {
  if (meaning.kind == MeaningKind::instance) return fit_special(context, meaning, "__call__");
  const bool is_any =
      meaning.kind != MeaningKind::unknown && any_object_.contains(dotted::last(meaning.identity));
  if (has(meaning.identity) || is_any) return Fit::yes;
  if (meaning.kind == MeaningKind::function) {
    const std::optional<Meaning> type = class_of(meaning);
    return type ? fit_member(*type, dotted::last(meaning.identity)) : Fit::no;
  }
  if (meaning.kind != MeaningKind::type) return Fit::no;
  const Fit best =
      std::max(fit_special(context, meaning, "__init__"), fit_special(context, meaning, "__new__"));
  // A class without a constructor of its own takes its bases' fields.
  const bool has_constructor =
      codebase_.members(context, {meaning}, "__init__").front().variable != no_id;
  const auto is_base = [&](const std::string& base) { return codebase_.derives(meaning, base); };
  return !has_constructor && std::ranges::any_of(identities_, is_base) ? Fit::yes : best;
}

/// `thing.name`, where nothing binds `thing`. A sample means a module by it, unless the name is
/// that of a method.
bool Targets::is_free_object(const Module& module, const Reference& reference) const {
  if (reference.head != Reference::Head::name || reference.parts.size() != 2 ||
      reference.variable != no_id || module.inherited.contains(module.at(reference.parts[0]))) {
    return false;
  }
  const auto owners = owners_.find(module.at(reference.parts[1]));
  return !module.is_sample ||
         (owners != owners_.end() &&
          std::ranges::count(owners->second, MeaningKind::type, &Meaning::kind) > 0);
}

Targets::Fit Targets::fit(const Module& module, const Reference& reference,
                          const index::Meanings& meanings) const {
  const std::string_view name = reference.parts.empty() ? "" : module.at(reference.parts.back());
  if (any_object_.contains(name)) return Fit::yes;
  Fit least = Fit::yes;
  Fit most = Fit::no;
  for (const Meaning& meaning : meanings) {
    Fit found = fit(module, meaning);
    const bool is_unknown =
        meaning.kind == MeaningKind::unknown ||
        (meaning.kind == MeaningKind::outside && is_free_object(module, reference));
    const bool may_be_it = is_unknown && names_.contains(name);
    if ((found == Fit::no && may_be_it) || (found == Fit::yes && meaning.is_through_star)) {
      found = Fit::maybe;
    }
    least = std::min(least, found);
    most = std::max(most, found);
  }
  return least == most || most == Fit::no ? most : Fit::maybe;
}

}  // namespace rewright::lang::python
