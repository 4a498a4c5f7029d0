#include "lang/python/symbols.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/python/definition_move.h"
#include "lang/python/index/binder.h"
#include "lang/python/migration.h"
#include "lang/python/standard_names.h"
#include "rewright/text/error.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

/// The module that a new name lies in: the longest that the tree has, else all before any class.
std::string module_of(const std::string& name, const index::ModuleTable& modules) {
  if (!modules.find_all(name).empty()) return name;
  if (!dotted::has_parent(name)) return is_built_in(name) ? "" : name;
  const std::string_view top = dotted::first(name);
  if (is_built_in_class(top) && modules.find_all(top).empty()) return "";
  std::string_view module = dotted::parent(name);
  while (dotted::has_parent(module) && looks_like_class(dotted::last(module)) &&
         modules.find_all(module).empty()) {
    module = dotted::parent(module);
  }
  return std::string(module);
}

Rename rename_for(const SymbolRename& symbol) {
  Rename rename{symbol.from, symbol.to, symbol.import};
  rename.keeps_imports = symbol.keeps_imports;
  rename.moves_definition = symbol.moves_definition;
  if (!symbol.binding || !symbol.to) return rename;
  const Imported& item = *symbol.binding;
  rename.binding = item;
  const bool is_path = item.name.empty() && !item.has_alias;
  if (item.name.empty()) rename.needed_import = item.module;
  rename.spelling =
      is_path ? *symbol.to
              : dotted::join(item.local,
                             dotted::below(*symbol.to, dotted::join(item.module, item.name)));
  return rename;
}

/// True when `name` lies in a module that is no package, or is a class of the standard library.
bool is_known_as_member(std::string_view name, const TreeView& tree,
                        const index::ModuleTable& modules) {
  if (!dotted::has_parent(name) || !modules.find_all(name).empty()) return false;
  const std::string_view top = dotted::first(name);
  if (is_standard_module(top) && modules.find_all(top).empty()) {
    const WordList& packages = word_list("python_packages");
    return !packages.contains(top)
               ? name != "os.path"
               : looks_like_class(dotted::last(name)) && !is_among(top, "xml email");
  }
  const std::vector<std::string> stems = modules.find_all(dotted::parent(name));
  return !stems.empty() && tree.later_moves().empty() &&
         std::ranges::all_of(stems, [&](const std::string& stem) {
           // A module can make others up, as `six` does.
           bool is_member = false;
           tree.read(modules.file_of(stem), [&](const syntax::Document& file) {
             const std::string_view text = file.text();
             const bool is_plain =
                 text.find("sys.modules") == text.npos && text.find("__path__") == text.npos;
             const std::shared_ptr<const index::Module> module = index::read_module(text, nullptr);
             const Id variable = module->variable_in(0, dotted::last(name));
             is_member = is_plain &&
                         (!modules.is_package(stem) ||
                          (variable != no_id &&
                           module->references[module->variables[variable].bindings.front()].role ==
                               index::Reference::Role::definition));
           });
           return is_member;
         });
}

void require_module(const std::string& name, const TreeView& tree,
                    const index::ModuleTable& modules) {
  if (!is_known_as_member(name, tree, modules)) return;
  fail(
      "{} is not a module, so `import {}` would fail\n  help: write \"import\": \"from {} import "
      "{}\"",
      name, name, dotted::parent(name), dotted::last(name));
}

/// Fills in what the tree says about the old name.
void locate(Rename& rename, const index::Codebase& codebase, const index::ModuleTable& modules) {
  for (const std::string& stem : modules.find_all(rename.from)) {
    rename.is_module = true;
    rename.identities.push_back(index::identity_of_stem(stem));
  }
  const std::string_view name = dotted::last(rename.from);
  if (dotted::has_parent(rename.from)) rename.owners = codebase.named(dotted::parent(rename.from));
  for (index::Meaning& owner : rename.owners) {
    rename.is_member |= owner.kind == index::Meaning::Kind::type;
    if (owner.kind == index::Meaning::Kind::outside && rename.owners.size() == 1) {
      rename.is_member = looks_like_class(dotted::last(owner.identity));
    }
    // An inherited member is renamed where it is defined.
    const index::Member member = owner.kind == index::Meaning::Kind::type
                                     ? codebase.members(*owner.module, {owner}, name)[0]
                                     : index::Member();
    if (member.module != nullptr) {
      const Id scope = member.module->variables[member.variable].scope;
      owner = {index::Meaning::Kind::type, member.module->identity_of(scope), member.module, scope};
    }
    if (!owner.identity.empty()) rename.identities.push_back(dotted::join(owner.identity, name));
  }
  if (!dotted::has_parent(rename.from)) rename.identities.push_back(rename.from);
}

/// Where a member's new name is in use, so that renaming its definition would merge the two.
std::string find_taken(const Migration& migration, const Family& family, const Rename& rename) {
  const index::Codebase& codebase = *migration.codebase;
  const std::string_view old_name = dotted::last(rename.from);
  const auto is_redefined = [&](const index::Meaning& owner) {
    if (owner.kind != index::Meaning::Kind::type) return false;
    // A class that offers both names keeps both, and only its users change.
    const bool has_both = owner.module->variable_in(owner.scope, old_name) != no_id &&
                          owner.module->variable_in(owner.scope, rename.new_leaf()) != no_id;
    return !has_both && migration.tree.may_edit(owner.module->path) &&
           find_member(codebase, owner, old_name).has_value();
  };
  if (std::ranges::none_of(rename.owners, is_redefined)) return {};
  for (const index::Meaning& type : family.relatives_of(rename.owners)) {
    const std::optional<Span> taken = find_member(codebase, type, rename.new_leaf());
    if (taken) return place_in(*type.module, *taken);
  }
  return {};
}

/// Fills in what the classes around each member's own mean for it.
void survey_members(const Migration& migration, std::vector<Rename>& renames) {
  index::Meanings owners;
  std::set<std::pair<std::string, std::string_view>> vacated;
  for (const Rename& rename : renames) {
    if (!rename.is_member) continue;
    owners.insert(owners.end(), rename.owners.begin(), rename.owners.end());
    vacated.emplace(rename.owners.front().identity, dotted::last(rename.from));
  }
  const Family family(migration.tree, *migration.codebase, owners);
  for (Rename& rename : renames) {
    if (!rename.is_member) continue;
    rename.mixins = family.mixins_of(rename.owners);
    if (rename.to && !vacated.contains({rename.owners.front().identity, rename.new_leaf()})) {
      rename.taken_at = find_taken(migration, family, rename);
    }
  }
}

void report_unmoved(const Rename& rename, const index::ModuleTable& modules, TreeWork& work) {
  for (const std::string& stem : modules.find_all(rename.from)) {
    if (modules.file_of(stem).empty()) continue;
    work.findings.push_back(
        {std::string(modules.file_of(stem)),
         fmt::format("the module {} stays here; a \"move\" rule would take it to {}", rename.from,
                     *rename.to),
         Code::broken_import});
  }
}

/// A module that has the old name only through `import *` holds nothing that could be renamed.
void report_starred(const Rename& rename, const index::Codebase& codebase,
                    const index::ModuleTable& modules, TreeWork& work) {
  for (const std::string& stem : modules.find_all(dotted::parent(rename.from))) {
    const std::string path(modules.file_of(stem));
    const index::Meaning owner{index::Meaning::Kind::module, index::identity_of_stem(stem)};
    const index::Members members =
        codebase.members(*codebase.sample(path, ""), {owner}, dotted::last(rename.from));
    if (!members.front().is_through_star) continue;
    work.findings.push_back(
        {path,
         fmt::format("{} comes through `import *` here, so nothing defines {} yet", rename.from,
                     *rename.to),
         Code::broken_import});
  }
}

}  // namespace

TreeWork plan_symbol_renames(const TreeView& tree, const std::vector<SymbolRename>& symbols) {
  std::vector<Rename> renames;
  renames.reserve(symbols.size());
  for (const SymbolRename& symbol : symbols) renames.push_back(rename_for(symbol));
  const auto modules = std::make_shared<const index::ModuleTable>(tree.files(), tree.root_name());
  auto migration = std::make_shared<Migration>(Migration{
      tree, modules, std::make_unique<index::Codebase>(tree, modules, focus_of(renames))});
  TreeWork work;
  for (Rename& rename : renames) {
    locate(rename, *migration->codebase, *modules);
    if (!rename.to) continue;
    if (!rename.binding) require_module(rename.needed_import, tree, *modules);
    if (rename.needed_import.empty()) {
      rename.needed_import = rename.is_module ? *rename.to : module_of(*rename.to, *modules);
    }
    report_unmoved(rename, *modules, work);
    report_starred(rename, *migration->codebase, *modules, work);
  }
  survey_members(*migration, renames);
  migration->renames = std::make_unique<Renames>(std::move(renames));
  work.finders.push_back(make_rename_finder(migration));
  if (std::ranges::any_of(symbols, &SymbolRename::moves_definition))
    move_definition(*migration, *work.finders.back(), work);
  return work;
}

}  // namespace rewright::lang::python
