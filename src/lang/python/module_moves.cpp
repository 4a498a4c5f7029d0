#include "lang/python/module_moves.h"

#include <algorithm>
#include <span>

#include "lang/python/import_cycles.h"
#include "lang/python/migration.h"
#include "lang/python/move_checks.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

using index::ModuleTable;

/// The files that `move` takes along.
std::span<const std::string> files_of(const std::vector<std::string>& files, const Move& move) {
  const auto file = std::ranges::lower_bound(files, move.from);
  if (file != files.end() && *file == move.from) return {file, 1};
  return {std::ranges::lower_bound(files, move.from + '/'),
          std::ranges::lower_bound(files, move.from + static_cast<char>('/' + 1))};
}

bool holds_code(const TreeView& tree, const std::string& path) {
  bool does = ModuleTable::is_source(path) || ModuleTable::is_notebook(path);
  if (extension(path).empty()) {
    tree.read(path, [&](const syntax::Document& document) { does = is_python(document); });
  }
  return does;
}

/// Turns moves of paths into renames of modules.
class ModuleMoves {
 public:
  ModuleMoves(const ModuleTable& before, const Relocated& after) : before_(before), after_(after) {}

  void add(const Move& move, const std::vector<std::string>& files) {
    if (!std::ranges::binary_search(files, move.from)) return add_stem(move.from, move.to);
    const std::string_view stem = ModuleTable::stem_of(move.from);
    // A stub does not take its module along.
    if (before_.file_of(stem) != move.from) return;
    std::optional<std::string> target;
    if (ModuleTable::is_source(move.to)) target = ModuleTable::stem_of(move.to);
    add_stem(stem, target);
    if (before_.is_package(stem) && target != stem) pin_members(stem, files);
  }

  std::vector<Rename> take() { return std::move(renames_); }

 private:
  /// When only `__init__.py` leaves, the package's modules keep their names.
  void pin_members(std::string_view package, const std::vector<std::string>& files) {
    std::set<std::string> members;
    for (const std::string& file : files) {
      if (!ModuleTable::is_source(file) || after_.moves.find(file) != nullptr) continue;
      if (!is_within(file, package)) continue;
      const std::string below = relative_path(ModuleTable::stem_of(file), package);
      if (!below.empty()) members.insert(join_path(package, below.substr(0, below.find('/'))));
    }
    for (const std::string& member : members) add_stem(member, member, true);
  }

  std::optional<std::string> new_name(const ModuleTable::Name& old, std::string_view stem,
                                      const std::string& target) const {
    const std::vector<ModuleTable::Name> names = after_.modules.names_of(target);
    if (names.empty()) return std::nullopt;
    const std::string usual = after_.modules.usual_root(target);
    if (old.root == before_.usual_root(stem) && !usual.empty()) return names.front().dotted;
    const auto same =
        std::ranges::find(names, after_.moves.destination_of(old.root), &ModuleTable::Name::root);
    return (same != names.end() ? *same : names.front()).dotted;
  }

  void add_stem(std::string_view stem, const std::optional<std::string>& target,
                bool is_pinned = false) {
    const std::vector<ModuleTable::Name> names = before_.names_of(stem);
    std::vector<Rename> found;
    for (const ModuleTable::Name& name : names) {
      Rename rename{name.dotted, target ? new_name(name, stem, *target) : std::nullopt};
      rename.needed_import = rename.to.value_or("");
      rename.identities = {index::identity_of_stem(stem)};
      // A directory outside every package is known only by its name.
      if (before_.file_of(stem).empty() && name.root == before_.usual_root(stem) &&
          before_.find(name.dotted, "") == nullptr) {
        rename.identities.push_back(name.dotted);
      }
      if (dotted::has_parent(name.dotted)) {
        rename.owners = {
            {index::Meaning::Kind::module, index::identity_of_stem(parent_path(stem))}};
      }
      rename.is_module = rename.is_file_moved = true;
      found.push_back(std::move(rename));
    }
    const auto changes = [](const Rename& rename) { return rename.to != rename.from; };
    if (is_pinned || std::ranges::any_of(found, changes)) {
      renames_.insert(renames_.end(), found.begin(), found.end());
    }
  }

  const ModuleTable& before_;
  const Relocated& after_;
  std::vector<Rename> renames_;
};

}  // namespace

void follow_module_moves(const TreeView& tree, TreeWork& work) {
  const std::vector<Move>& moves = work.moves;
  const std::vector<std::string>& files = tree.files();
  std::vector<Move> python_moves;
  std::set<std::string, std::less<>> code_files;
  for (const Move& move : moves) {
    const std::span<const std::string> moved = files_of(files, move);
    if (std::ranges::any_of(moved, ModuleTable::is_source)) python_moves.push_back(move);
    for (const std::string& file : moved) {
      if (holds_code(tree, file)) code_files.insert(file);
    }
  }
  if (code_files.empty()) return;

  const MoveMap map(moves);
  const auto before = std::make_shared<const index::ModuleTable>(files, tree.root_name());
  auto migration = std::make_shared<Migration>(Migration{tree, before});
  migration->relocated = {map, index::ModuleTable(files, tree.root_name(), &map),
                          std::move(code_files)};

  ModuleMoves module_moves(*before, *migration->relocated);
  for (const Move& move : python_moves) module_moves.add(move, files);
  std::vector<Rename> renames = module_moves.take();
  migration->codebase = std::make_unique<index::Codebase>(tree, before, focus_of(renames));
  migration->renames = std::make_unique<Renames>(std::move(renames));
  check_moved_modules(*migration, work.findings);
  report_new_cycles(tree, *before, map, work.findings);
  work.finders.push_back(make_rename_finder(std::move(migration)));
}

}  // namespace rewright::lang::python
