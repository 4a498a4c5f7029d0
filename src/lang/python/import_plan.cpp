#include "lang/python/import_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

using index::ImportItem;
using index::ImportStatement;
using PackageName = index::ModuleTable::Name;

size_t depth_of(std::string_view name) {
  return name.empty() ? 0 : std::ranges::count(name, '.') + 1;
}

std::string_view ancestor(std::string_view name, size_t levels) {
  for (; levels > 0 && !name.empty(); --levels) name = dotted::parent(name);
  return name;
}

/// The first name that passes `fits` of the package that holds a file, else its usual one.
template <typename Fits>
PackageName package_of(const index::ModuleTable& modules, std::string_view path, Fits fits) {
  std::vector<PackageName> names = modules.names_of(join_path(parent_path(path), "_"));
  for (PackageName& name : names) name.dotted.resize(dotted::parent(name.dotted).size());
  const auto found = std::ranges::find_if(names, fits);
  return found != names.end() ? *found : names.empty() ? PackageName() : names.front();
}

class ImportPlanner {
 public:
  ImportPlanner(const Migration& migration, const Snippet& snippet)
      : migration_(migration),
        snippet_(snippet),
        module_(snippet.module()),
        is_moved_(!module_.is_sample && migration.moves(module_.path)) {}

  ImportPlan run() {
    plan_.items.resize(module_.import_items.size());
    for (const ImportStatement& statement : module_.imports) {
      plan_.statements.emplace_back();
      if (migration_.relocated && statement.dots == 0) check_rivals(statement);
      if (statement.is_from) {
        plan_from_import(statement);
      } else {
        for (const Id item : statement.items) plan_plain_import(statement, item);
      }
    }
    return std::move(plan_);
  }

 private:
  /// `name`, which `path` spells or ends, once the renames have acted on it.
  std::string renamed(const ImportStatement& statement, const std::vector<Span>& path,
                      const std::string& name) const {
    const auto is_leaf = [&](Span part) {
      return migration_.renames->leaves().contains(module_.at(part));
    };
    const Span span = statement.is_from ? statement.origin : Span{path[0].begin, path.back().end};
    if ((!is_moved_ && std::ranges::none_of(path, is_leaf)) || !snippet_.admits(span)) return name;

    const index::Meaning target = migration_.codebase->imported(module_, statement, path, SIZE_MAX);
    if (statement.dots == 0) check_reach(span, name, target);
    std::string_view identity = target.identity;
    std::string_view head = name;
    std::string tail;
    // A file that stays cannot leave the package that its dots name.
    for (size_t left = is_moved_ ? SIZE_MAX : path.size(); left > 0 && !head.empty(); --left) {
      const Rename* rename = migration_.renames->of(identity, name);
      if (rename != nullptr && settle_without_fix(snippet_, span, {rename})) return name;
      if (rename != nullptr && !rename->keeps_parent) return dotted::join(*rename->to, tail);
      tail = dotted::join(rename != nullptr ? rename->new_leaf() : dotted::last(head), tail);
      head = dotted::parent(head);
      identity = dotted::parent(identity);
    }
    return dotted::join(head, tail);
  }

  /// Two projects of one tree may each have a module of the name that moves.
  void check_rivals(const ImportStatement& statement) const {
    for (const Id id : statement.items) {
      const std::string name =
          dotted::join(module_.spell(statement.path), module_.spell(module_.import_items[id].path));
      for (std::string_view head = name; !head.empty(); head = dotted::parent(head)) {
        const std::string* rival = migration_.modules->find_rival(head, module_.path);
        if (rival == nullptr ||
            std::ranges::count(migration_.renames->ending_in(dotted::last(head)), head,
                               &Rename::from) != 1)
          continue;
        return snippet_.report(
            statement.span, Code::uncertain,
            fmt::format("{} may be {} or {}, of which only one moves; check it", head,
                        *migration_.modules->find(head, module_.path), *rival));
      }
    }
  }

  /// Scripts import their neighbours by bare names, which a move can put out of reach.
  void check_reach(Span span, const std::string& name, const index::Meaning& target) const {
    if (!migration_.relocated) return;
    if (!target.identity.starts_with('@')) {
      for (const Rename* rename : migration_.renames->ending_in(dotted::first(name))) {
        if (dotted::has_parent(rename->from) || migration_.renames->of(rename->from)) continue;
        settle_without_fix(snippet_, span, {rename, "that depends on the import path"});
        return;
      }
      return;
    }
    const std::string* stem = migration_.modules->find(name, module_.path);
    const Relocated& after = *migration_.relocated;
    if (!is_moved_ || stem == nullptr || !after.modules.holds(*stem)) return;
    const std::string* reached = after.modules.find(name, after.moves.destination_of(module_.path));
    if (reached == nullptr || *reached != *stem) {
      snippet_.report(span, Code::broken_import,
                      fmt::format("{} is out of reach from the file's new place", name));
    }
  }

  void plan_plain_import(const ImportStatement& statement, Id id) {
    const ImportItem& item = module_.import_items[id];
    const std::string old_path = module_.spell(item.path);
    PlannedItem& planned = plan_.items[id];
    planned.absolute = planned.name = renamed(statement, item.path, old_path);
    planned.local = item.alias.empty() ? planned.name : module_.at(item.alias);
    planned.is_renamed = planned.name != old_path;
  }

  /// Where a relative import starts from, before and after the file's own move.
  struct ImportStart {
    size_t dots = 0;
    std::string written;
    std::string old_package;
    std::string new_package;
    std::string old_origin;
  };

  ImportStart start_of(const ImportStatement& statement) const {
    const std::string path = module_.spell(statement.path);
    ImportStart start{statement.dots, std::string(statement.dots, '.') + path, "", "", path};
    if (statement.dots == 0 || module_.is_sample) return start;
    const PackageName package = package_of(
        *migration_.modules, module_.path,
        [&](const PackageName& name) { return depth_of(name.dotted) >= statement.dots; });
    start.old_package = start.new_package = package.dotted;
    start.old_origin = dotted::join(ancestor(package.dotted, statement.dots - 1), path);
    if (!is_moved_) return start;
    const Relocated& after = *migration_.relocated;
    const bool was_usual = package.root == migration_.modules->usual_root(module_.path);
    start.new_package =
        package_of(after.modules, after.moves.destination_of(module_.path),
                   [&](const PackageName& name) { return !was_usual && name.root == package.root; })
            .dotted;
    return start;
  }

  /// A relative import stays relative, with as many dots as it had, where it can.
  static std::string spell_origin(const ImportStart& start, const std::string& origin) {
    if (start.dots == 0) return origin;
    const std::string_view package = start.new_package;
    if (origin == start.old_origin && package == start.old_package) return start.written;
    std::string_view base = ancestor(package, start.dots - 1);
    const bool is_beside =
        package == start.old_package && dotted::parent(origin) == dotted::parent(start.old_origin);
    if (base.empty() && is_beside) return std::string(start.dots, '.') + origin;
    if (base.empty() || !dotted::is_under(origin, base) || package != start.old_package) {
      base = package;
      while (!dotted::is_under(origin, base)) base = dotted::parent(base);
      const std::string_view same = ancestor(package, start.dots - 1);
      const std::string_view path = std::string_view(start.written).substr(start.dots);
      if (!same.empty() && dotted::join(same, path) == origin) return start.written;
    }
    if (base.empty()) return origin;
    return std::string(depth_of(package) - depth_of(base) + 1, '.') +
           std::string(dotted::below(origin, base));
  }

  void plan_from_import(const ImportStatement& statement) {
    const ImportStart start = start_of(statement);
    const std::string origin = renamed(statement, statement.path, start.old_origin);
    std::string spelled = snippet_.admits(statement.origin) ? spell_origin(start, origin) : "";
    if (spelled.empty()) {
      snippet_.report(statement.origin, Code::broken_import,
                      "this import cannot be spelled from the file's new place");
      spelled = start.written;
    }
    plan_.statements.back().origin = spelled;
    for (const Id id : statement.items) {
      const ImportItem& item = module_.import_items[id];
      const std::string name(module_.at(item.path.front()));
      plan_.items[id] = {spelled, dotted::join(origin, name), name,
                         item.alias.empty() ? name : std::string(module_.at(item.alias))};
      const Resolution resolution = migration_.judge(module_, item);
      if (resolution.rename == nullptr || !snippet_.admits(item.span)) continue;
      if (!settle_without_fix(snippet_, item.path.front(), resolution)) {
        redirect(id, *resolution.rename, start, origin);
      }
    }
  }

  void redirect(Id id, const Rename& rename, const ImportStart& start, const std::string& origin) {
    PlannedItem& planned = plan_.items[id];
    const std::string parent =
        rename.keeps_parent ? origin : std::string(dotted::parent(*rename.to));
    // A definition that comes here takes the place of the import afterwards.
    const bool is_own_module = migration_.is_new_home(module_, rename) && !rename.moves_definition;
    const bool is_in_class =
        !parent.empty() &&
        (is_upper(dotted::last(parent).front()) || rename.needed_import.empty()) &&
        rename.needed_import != parent && !rename.is_module;
    if (!rename.keeps_parent && (is_own_module || is_in_class)) {
      return snippet_.report(module_.import_items[id].path.front(), Code::broken_import,
                             fmt::format("{} cannot be imported here: it belongs to {}", *rename.to,
                                         is_in_class ? "a class" : "this very module"));
    }
    if (!rename.keeps_parent) planned.origin = parent.empty() ? "" : spell_origin(start, parent);
    planned.name = rename.new_leaf();
    planned.absolute = dotted::join(parent, planned.name);
    if (planned.origin.empty() && rename.needed_import.empty()) planned.origin = "builtins";
    planned.is_renamed = true;
    planned.rename = &rename;
  }

  const Migration& migration_;
  const Snippet& snippet_;
  const index::Module& module_;
  bool is_moved_;
  ImportPlan plan_;
};

}  // namespace

ImportPlan plan_imports(const Migration& migration, const Snippet& snippet) {
  return ImportPlanner(migration, snippet).run();
}

}  // namespace rewright::lang::python
