#include "lang/python/import_targets.h"

#include <algorithm>
#include <set>

#include "lang/python/index/dotted.h"
#include "lang/python/index/resolver.h"
#include "lang/python/standard_names.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

using Target = Import::Target;

/// Whether a module makes up names as it runs, so that it may have any.
bool has_computed_names(const index::Module& module) {
  constexpr std::string_view signs[] = {"globals()[", "globals().update(", "locals().update(",
                                        "modules[__name__]"};
  const auto shows = [&](std::string_view sign) {
    return module.text.find(sign) != std::string::npos;
  };
  return module.error || module.variable_in(0, "__getattr__") != index::no_id ||
         std::ranges::any_of(signs, shows);
}

}  // namespace

ImportTargets::ImportTargets(const TreeView& tree)
    : tree_(tree),
      cache_(tree, std::make_shared<const index::ModuleTable>(tree.files(), tree.root_name()), {}) {
}

void ImportTargets::add_imports(const index::Module& importer,
                                const index::ImportStatement& statement,
                                std::vector<Import>& imports) const {
  const auto add = [&](Span span, std::string name, const Location& location) {
    imports.push_back(
        {span, std::move(name), location.target, statement.is_optional, location.package});
  };
  if (!statement.is_from) {
    for (const index::Id id : statement.items) {
      const std::vector<Span>& path = importer.import_items[id].path;
      const std::string name = importer.spell(path);
      add({path.front().begin, path.back().end}, name, locate(importer, 0, name));
    }
    return;
  }

  const std::string dots(statement.dots, '.');
  const std::string path = importer.spell(statement.path);
  const Location origin = locate(importer, statement.dots, path);
  const size_t origin_at = imports.size();
  add(statement.origin, dots + path, origin);
  if (origin.target == Target::missing) return;
  for (const index::Id id : statement.items) {
    const Span span = importer.import_items[id].path.front();
    const std::string name = index::dotted::join(path, importer.at(span));
    // A folder without `__init__.py` is only found by way of a module in it.
    add(span, dots + name,
        origin.target == Target::found ? Location{find_name(origin.stem, importer.at(span))}
                                       : locate(importer, statement.dots, name));
    if (imports.back().target == Target::found) imports[origin_at].target = Target::found;
  }
}

ImportTargets::Location ImportTargets::locate(const index::Module& importer, size_t dots,
                                              std::string_view name) const {
  if (dots == 0) return locate_absolute(importer.path, name);
  std::string_view directory = importer.path;
  for (; dots > 0; --dots) {
    if (directory.empty()) return {};
    directory = parent_path(directory);
  }
  return locate_below(std::string(directory), name);
}

ImportTargets::Location ImportTargets::locate_absolute(std::string_view importer,
                                                       std::string_view name) const {
  const index::ModuleTable& modules = cache_.modules();
  for (std::string_view head = name; !head.empty(); head = index::dotted::parent(head)) {
    const std::string* stem = modules.find(head, importer);
    if (stem != nullptr) return locate_below(*stem, index::dotted::below(name, head));
  }
  const std::string_view top = index::dotted::first(name);
  if (is_standard_module(top)) return {};
  std::string path(name);
  std::ranges::replace(path, '.', '/');
  for (const std::string_view root : {parent_path(importer), std::string_view(), {"src"}}) {
    if (is_module_without_source(join_path(root, path))) return {};
  }
  const auto is_folder = [&](const std::string& stem) { return modules.file_of(stem).empty(); };
  if (std::ranges::any_of(modules.find_all(name), is_folder)) return {};
  return {Target::missing, "", std::string(top)};
}

ImportTargets::Location ImportTargets::locate_below(std::string stem, std::string_view name) const {
  for (; !name.empty(); name = index::dotted::below(name, index::dotted::first(name))) {
    const std::string_view part = index::dotted::first(name);
    if (!cache_.modules().holds(join_path(stem, part))) {
      // A module can offer one that has no file, as `os` does with `os.path`.
      return {find_name(stem, part) == Target::missing ? Target::missing : Target::unknown};
    }
    stem = join_path(stem, part);
  }
  return {Target::found, std::move(stem)};
}

/// A compiled module, one that git ignores, a symlink, or a folder of data.
bool ImportTargets::is_module_without_source(const std::string& stem) const {
  if (cache_.modules().holds(stem)) return false;
  const TreeView::Kind kind = tree_.kind(stem);
  if (kind == TreeView::Kind::directory || kind == TreeView::Kind::symlink) return true;
  if (tree_.kind(stem + ".py") != TreeView::Kind::missing) return true;
  const std::vector<std::string>& files = tree_.files();
  const std::string prefix = stem + '.';
  for (auto file = std::ranges::lower_bound(files, prefix);
       file != files.end() && file->starts_with(prefix); ++file) {
    if (is_among(extension(*file), ".so .pyd .pyc .pyw .pyx .c .cc .cpp .in")) return true;
  }
  return false;
}

/// A module's source and its stub, either of which may have a name.
std::vector<std::shared_ptr<const index::Module>> ImportTargets::files_at(
    const std::string& stem) const {
  std::vector<std::shared_ptr<const index::Module>> modules;
  const std::string path(cache_.modules().file_of(stem));
  if (path.empty()) return modules;
  modules.push_back(cache_.at_path(path));
  if (std::ranges::binary_search(tree_.files(), path + 'i')) {
    modules.push_back(cache_.at_path(path + 'i'));
  }
  return modules;
}

/// In a package, `from . import name` binds the name only if something else supplies it.
bool ImportTargets::defines(const index::Module& module, std::string_view name) const {
  const index::Id variable = module.variable_in(0, name);
  if (variable == index::no_id) return false;
  return std::ranges::any_of(module.variables[variable].bindings, [&](index::Id id) {
    const index::Reference& binding = module.references[id];
    if (binding.role != index::Reference::Role::import || !module.is_package) return true;
    const index::ImportItem& item = module.import_items[binding.source];
    const index::ImportStatement& statement = module.imports[item.statement];
    if (!statement.is_from || module.at(item.path.front()) != name) return true;
    if (statement.dots > 0) return statement.dots > 1 || !statement.path.empty();
    const std::string* origin = cache_.modules().find(module.spell(statement.path), module.path);
    return origin == nullptr || *origin != parent_path(module.path);
  });
}

Target ImportTargets::find_name(const std::string& stem, std::string_view name) const {
  if (cache_.modules().holds(join_path(stem, name))) return Target::found;
  bool is_open = is_module_attribute(name) || is_module_without_source(join_path(stem, name));
  std::set<std::string> seen = {stem};
  for (std::vector<std::string> pending = {stem}; !pending.empty();) {
    const auto modules = files_at(pending.back());
    pending.pop_back();
    for (const auto& module : modules) {
      if (module != nullptr && defines(*module, name)) return Target::found;
      is_open |= module == nullptr || has_computed_names(*module);
      if (module == nullptr) continue;
      for (const index::Id id : module->star_imports) {
        const Location source = locate_star(*module, module->imports[id]);
        is_open |= source.target != Target::found;
        if (source.target != Target::found) continue;
        is_open |= cache_.modules().holds(join_path(source.stem, name));
        if (seen.insert(source.stem).second) pending.push_back(source.stem);
      }
    }
  }
  return is_open ? Target::unknown : Target::missing;
}

/// Unlike locate(), it reads no module, and so cannot go round a cycle of imports.
ImportTargets::Location ImportTargets::locate_star(const index::Module& importer,
                                                   const index::ImportStatement& statement) const {
  const std::string identity = index::Resolver(cache_, importer.path)
                                   .imported(importer, statement, importer.spell(statement.path))
                                   .identity;
  const std::string stem = index::stem_of_identity(identity);
  if (!identity.starts_with('@') || !cache_.modules().holds(stem)) return {};
  return {Target::found, stem};
}

}  // namespace rewright::lang::python
