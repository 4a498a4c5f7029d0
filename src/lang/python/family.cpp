#include "lang/python/family.h"

#include <algorithm>
#include <mutex>

#include "lang/python/index/dotted.h"

namespace rewright::lang::python {
namespace {

using index::Meaning;
using index::Meanings;

bool is_class(const Meaning& meaning) {
  return meaning.kind == Meaning::Kind::type ||
         (meaning.kind == Meaning::Kind::outside &&
          looks_like_class(index::dotted::last(meaning.identity)));
}

bool holds_identity(const Meanings& all, const std::string& identity) {
  return std::ranges::find(all, identity, &Meaning::identity) != all.end();
}

bool holds_one_of(const Meanings& line, const Meanings& owners) {
  return std::ranges::any_of(
      owners, [&](const Meaning& owner) { return holds_identity(line, owner.identity); });
}

/// The class, and then its ancestors.
Meanings ancestry_of(const index::Codebase& codebase, const Meaning& type) {
  constexpr size_t most_ancestors = 200;
  Meanings line = {type};
  for (size_t at = 0; at < line.size() && line.size() < most_ancestors; ++at) {
    const index::Module* module = line[at].module;
    if (module == nullptr) continue;
    for (const Id base : module->scopes[line[at].scope].bases) {
      const Meanings meant = base != no_id
                                 ? codebase.meanings(*module, module->references[base], SIZE_MAX)
                                 : Meanings(1);
      for (const Meaning& meaning : meant) {
        if (!holds_identity(line, meaning.identity)) line.push_back(meaning);
      }
    }
  }
  return line;
}

bool has_unknown_base(const index::Codebase& codebase, const Meaning& type) {
  return type.module != nullptr && std::ranges::count(ancestry_of(codebase, type),
                                                      Meaning::Kind::unknown, &Meaning::kind) > 0;
}

/// Whether a word stands in the header of a class, or is given another name. Most files only use a
/// class, and need no parsing.
bool may_extend(std::string_view text, Span word) {
  constexpr size_t longest_header = 1000;
  const std::string_view lead =
      Span{word.begin - std::min(word.begin, longest_header), word.begin}.of(text);
  const size_t header = lead.rfind("class ");
  if (header != std::string_view::npos && lead.find("):", header) == std::string_view::npos &&
      lead.find('(', header) != std::string_view::npos) {
    return true;
  }
  const size_t next = skip_while(text, word.end, is_blank);
  const std::string_view line = lead.substr(lead.rfind('\n') + 1);
  const bool ends_line = next == text.size() || is_one_of(text[next], "\n#");
  return text.substr(next).starts_with("as ") || (ends_line && is_one_of('=', line));
}

/// The other names that a module gives to any of `words`, by import or by assignment.
std::vector<std::string_view> other_names_in(const index::Module& module,
                                             const index::NameSet& words) {
  std::vector<std::string_view> names;
  for (const index::Reference& binding : module.references) {
    if (!binding.binds() || binding.scope != 0) continue;
    const bool is_import = binding.role == index::Reference::Role::import;
    if (!is_import && binding.value == no_id) continue;
    const std::vector<Span>& parts = is_import ? module.import_items[binding.source].path
                                               : module.references[binding.value].parts;
    if (!parts.empty() && words.contains(module.at(parts.back()))) {
      names.push_back(module.at(binding.parts.front()));
    }
  }
  return names;
}

std::vector<Meanings> heirs_in(const index::Codebase& codebase, const index::Module& module,
                               const Meanings& owners) {
  std::vector<Meanings> lines;
  for (Id scope = 0; scope < module.scopes.size(); ++scope) {
    if (module.scopes[scope].bases.empty()) continue;
    Meanings line =
        ancestry_of(codebase, {Meaning::Kind::type, module.identity_of(scope), &module, scope});
    if (holds_one_of(line, owners)) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace

bool looks_like_class(std::string_view name) {
  return is_upper(byte_at(name, name.find_first_not_of('_')));
}

Family::Family(const TreeView& tree, const index::Codebase& codebase, const Meanings& owners)
    : codebase_(codebase) {
  index::NameSet seen;
  for (const Meaning& owner : owners) {
    if (!is_class(owner)) continue;
    seen.add(index::dotted::last(owner.identity));
    ancestries_.push_back(ancestry_of(codebase, owner));
  }
  std::mutex mutex;
  for (index::NameSet fresh = seen; !fresh.empty();) {
    index::NameSet found;
    const auto visit = [&](std::string_view path, std::string_view text) {
      index::NameSet bases;
      for (const Span word : fresh.find_all(text)) {
        if (may_extend(text, word)) bases.add(word.of(text));
      }
      if (bases.empty()) return;
      const auto module = codebase.file(path, text, bases);
      std::vector<std::string_view> names = other_names_in(*module, fresh);
      const std::vector<Meanings> heirs = heirs_in(codebase, *module, owners);
      for (const Meanings& line : heirs) names.push_back(module->scopes[line.front().scope].name);
      const std::lock_guard lock(mutex);
      for (const std::string_view name : names) {
        if (seen.add(name)) found.add(name);
      }
      ancestries_.insert(ancestries_.end(), heirs.begin(), heirs.end());
      if (!heirs.empty()) modules_.push_back(module);
    };
    search_code(tree, needles_of(fresh), visit);
    fresh = std::move(found);
  }
}

Meanings Family::relatives_of(const Meanings& owners) const {
  // In the order of their names, whichever thread found them.
  std::map<std::string_view, const Meaning*> by_identity;
  for (const Meanings& line : ancestries_) {
    if (!holds_one_of(line, owners)) continue;
    for (const Meaning& type : line) {
      if (type.kind == Meaning::Kind::type) by_identity.emplace(type.identity, &type);
    }
  }
  Meanings relatives;
  for (const auto& entry : by_identity) relatives.push_back(*entry.second);
  return relatives;
}

Identities Family::mixins_of(const Meanings& owners) const {
  Identities mixins;
  for (const Meaning& type : relatives_of(owners)) {
    const auto is_in_line = [&](const Meaning& owner) {
      return codebase_.derives(type, owner.identity) || codebase_.derives(owner, type.identity);
    };
    if (std::ranges::none_of(owners, is_in_line)) mixins.insert(type.identity);
  }
  return mixins;
}

Identities Family::mixins_before(const Meaning& owner) const {
  Identities mixins;
  for (const Meanings& ancestry : ancestries_) {
    const Meanings order = codebase_.resolution_order(ancestry.front());
    if (!holds_identity(order, owner.identity)) continue;
    for (auto type = order.begin(); type->identity != owner.identity; ++type) {
      if (!codebase_.derives(*type, owner.identity)) mixins.insert(type->identity);
    }
  }
  return mixins;
}

std::optional<Span> find_member(const index::Codebase& codebase, const Meaning& type,
                                std::string_view name) {
  const index::Module& module = *type.module;
  const Id variable = module.variable_in(type.scope, name);
  if (variable != no_id && !module.variables[variable].bindings.empty()) {
    return module.references[module.variables[variable].bindings.front()].parts.front();
  }
  for (const std::string_view receiver : {"self", "cls"}) {
    for (const Id id : module.references_to(receiver, module.scopes[type.scope].span)) {
      const index::Reference& use = module.references[id];
      if (!use.is_member_set || use.parts.size() != 2 || module.at(use.parts[1]) != name) continue;
      if (holds_identity(codebase.meanings(module, use, 1), type.identity)) return use.parts[1];
    }
  }
  return std::nullopt;
}

Relation relation_of(const index::Codebase& codebase, const index::Member& member,
                     const Meanings& owners, const Identities& mixins) {
  const Meaning& asked = member.owner;
  Meaning holder = asked;
  if (member.module != nullptr) {
    const index::Id scope = member.module->variables[member.variable].scope;
    holder = {Meaning::Kind::type, member.module->identity_of(scope), member.module, scope};
  }
  Relation found = Relation::none;
  for (const Meaning& owner : owners) {
    const bool looks_above =
        asked.kind == Meaning::Kind::parent && asked.identity == owner.identity;
    if (codebase.derives(holder, owner.identity) && !looks_above) return Relation::same;
    const bool may_be_below =
        asked.kind != Meaning::Kind::parent && codebase.derives(owner, asked.identity);
    if (may_be_below || (!looks_above && codebase.derives(asked, owner.identity))) {
      found = Relation::unsure;
    }
  }
  if (found != Relation::none || std::ranges::none_of(owners, is_class)) return found;
  // A use that the class itself answers for is reported once, at the definition.
  const bool is_open = asked.kind == Meaning::Kind::type || member.module == nullptr;
  const bool may_be_kin =
      mixins.contains(asked.identity) || (is_open && has_unknown_base(codebase, asked));
  return may_be_kin ? Relation::unsure : Relation::none;
}

}  // namespace rewright::lang::python
