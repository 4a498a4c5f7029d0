#include "lang/python/move_checks.h"

#include <algorithm>
#include <mutex>

#include "lang/python/import_resolver.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

using index::ModuleTable;

class MoveChecks {
 public:
  MoveChecks(const Migration& migration, std::vector<PathFinding>& findings)
      : migration_(migration),
        before_(*migration.modules),
        after_(*migration.relocated),
        later_(migration.tree.later_moves()),
        findings_(findings) {}

  void run() {
    for (const std::string& file : migration_.tree.files()) {
      if (!file.ends_with(".py") || !migration_.moves(file)) continue;
      const std::string destination = after_.moves.destination_of(file);
      if (!ModuleTable::is_source(destination)) continue;
      const std::string_view target = ModuleTable::stem_of(destination);
      check_stub(file, destination);
      check_own_path(file, destination);
      if (target == ModuleTable::stem_of(file)) continue;
      check_twin(file, destination);
      check_package(file, target);
    }
    check_top_level_names();
  }

 private:
  void check_stub(const std::string& file, const std::string& destination) {
    const std::string stub = file + "i";
    if (!std::ranges::binary_search(migration_.tree.files(), stub)) return;
    if (migration_.moves(stub) || later_.find(stub) != nullptr) return;
    findings_.push_back(
        {stub, fmt::format("this stub stays behind its module; move it to {}i", destination),
         Code::broken_import});
  }

  /// What a module finds by its own path stays in the folder that it leaves.
  void check_own_path(const std::string& file, const std::string& destination) {
    const std::string_view folder = parent_path(file);
    const std::string_view new_folder = parent_path(destination);
    if (folder == new_folder) return;
    migration_.tree.read(file, [&](const syntax::Document& code) {
      const std::string_view text = code.text();
      const auto stays_behind = [&](const std::string& other) {
        return after_.moves.destination_of(other) !=
               join_path(new_folder, relative_path(other, folder));
      };
      const auto is_lost = [&](Span word) {
        if (code.region_at(word.begin) != nullptr || byte_at(text, word.begin - 1) == '.')
          return false;
        const std::string_view line = line_around(text, word.begin).of(text);
        const bool climbs =
            line.find("..") != line.npos || line.find(".parents") != line.npos ||
            find_word(line, "parent").size() + find_word(line, "dirname").size() > 1;
        return (climbs && parent_path(folder) != parent_path(new_folder)) ||
               std::ranges::any_of(migration_.tree.files_under(folder), stays_behind);
      };
      if (std::ranges::any_of(find_word(text, "__file__"), is_lost))
        findings_.push_back(
            {file,
             "it uses __file__, which will lie in another folder; check the paths that it makes",
             Code::uncertain});
    });
  }

  /// `name.py` beside `name/__init__.py`.
  void check_twin(const std::string& file, const std::string& destination) const {
    const std::string_view twin = before_.file_of(ModuleTable::stem_of(destination));
    if (!twin.ends_with(".py") || twin == destination || migration_.moves(twin)) return;
    fail("{}: {} would be imported by the same name as {}; move that first, or choose another name",
         file, destination, twin);
  }

  /// Importing a module sets its name in the package, over what was there.
  void check_package(const std::string& file, std::string_view target) {
    const std::string_view package = parent_path(target);
    const std::string path(before_.file_of(package));
    if (!before_.is_package(package) || migration_.moves(path)) return;
    const index::Codebase& codebase = *migration_.codebase;
    const auto context = codebase.sample(path, "");
    const std::string_view name = file_name(target);
    const index::Members members = codebase.members(
        *context, {{index::Meaning::Kind::module, index::identity_of_stem(package)}}, name);
    const index::Member& member = members.front();
    if (member.variable == no_id) return;
    const auto is_moving = [&](const index::Meaning& value) {
      return value.kind == index::Meaning::Kind::module &&
             migration_.renames->of(value.identity) != nullptr;
    };
    const index::Meanings values = codebase.values(*context, members);
    if (std::ranges::any_of(values, is_moving)) return;
    const index::Module& module = *member.module;
    const auto& binding = module.references[module.variables[member.variable].bindings.front()];
    // `from . import name` has no value yet when it is written ahead of the move.
    if (binding.role == index::Reference::Role::import && values.empty()) return;
    if (binding.role != index::Reference::Role::import && !member.is_through_star) {
      fail("{}: {} would take the name {} from this; rename this first, or choose another name",
           place_in(module, binding.parts.front()), file, in_quotes(name));
    }
    findings_.push_back({path,
                         fmt::format("{} is imported here, and is also the new name of {}; "
                                     "check which of the two its users get",
                                     in_quotes(name), file),
                         Code::uncertain});
  }

  /// The imports of a file that a moved module would answer, which mean something else today.
  struct Captures {
    const Rename* rename = nullptr;
    std::string place;
    bool has_both = false;  ///< The file also imports the module by its old name.
  };

  Captures captures_in(const index::Module& module,
                       const std::map<std::string_view, const Rename*>& by_new_name) const {
    Captures captures;
    std::set<const Rename*> imported;
    bool is_conditional = false;
    const std::string new_path = after_.moves.destination_of(module.path);
    for (const index::ImportItem& item : module.import_items) {
      const index::ImportStatement& statement = module.imports[item.statement];
      if (statement.dots > 0) continue;
      const std::vector<Span>& path = statement.is_from ? statement.path : item.path;
      const index::Meaning top = migration_.codebase->imported(module, statement, path, 1);
      const std::string_view name = module.at(path.front());
      if (const Rename* moved = migration_.renames->of(top.identity, name)) {
        imported.insert(moved);
        continue;
      }
      const auto taker = by_new_name.find(name);
      const std::string* reached = after_.modules.find(name, new_path);
      if (taker == by_new_name.end() || reached == nullptr || captures.rename != nullptr) continue;
      if (index::identity_of_stem(*reached) == top.identity) continue;
      captures = {taker->second, place_in(module, path.front())};
      is_conditional = statement.is_conditional;
    }
    captures.has_both = !is_conditional && imported.contains(captures.rename);
    return captures;
  }

  /// A top-level module hides an installed one of the same name.
  void check_top_level_names() {
    std::map<std::string_view, const Rename*> by_new_name;
    index::NameSet names;
    for (const Rename& rename : migration_.renames->all()) {
      if (!rename.to || dotted::has_parent(*rename.to) || *rename.to == rename.from) continue;
      by_new_name.emplace(*rename.to, &rename);
      names.add(*rename.to);
    }
    if (names.empty()) return;
    std::mutex mutex;
    std::map<std::string, Captures> by_path;
    // The new name may be a common word, but few files can import the module by it.
    const auto reaches_one = [&](std::string_view path) {
      const std::string new_path = after_.moves.destination_of(path);
      return std::ranges::any_of(by_new_name, [&](const auto& entry) {
        return after_.modules.find(entry.first, new_path) != nullptr;
      });
    };
    const auto visit = [&](std::string_view path, std::string_view text) {
      if (!may_hold_import(text, names.find_all(text))) return;
      Captures captures = captures_in(*migration_.codebase->file(path, text, names), by_new_name);
      const std::lock_guard lock(mutex);
      if (captures.rename != nullptr) by_path[std::string(path)] = std::move(captures);
    };
    search_code(migration_.tree, needles_of(names), visit, reaches_one);
    std::set<const Rename*> told;
    for (const auto& [path, captures] : by_path) {
      const Rename& rename = *captures.rename;
      if (captures.has_both) {
        fail("{}: {} cannot become {}, which is another module here; choose another name",
             captures.place, rename.from, in_quotes(*rename.to));
      }
      if (!told.insert(&rename).second) continue;
      findings_.push_back({path,
                           fmt::format("this file imports {}, which will be the module that was {}",
                                       in_quotes(*rename.to), rename.from),
                           Code::uncertain});
    }
  }

  const Migration& migration_;
  const ModuleTable& before_;
  const Relocated& after_;
  MoveMap later_;
  std::vector<PathFinding>& findings_;
};

}  // namespace

void check_moved_modules(const Migration& migration, std::vector<PathFinding>& findings) {
  MoveChecks(migration, findings).run();
}

}  // namespace rewright::lang::python
