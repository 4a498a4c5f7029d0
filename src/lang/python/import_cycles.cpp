#include "lang/python/import_cycles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>

#include "lang/moves/moved_tree.h"
#include "lang/python/index/binder.h"
#include "lang/python/load_order.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

/// By package: the files that enter it.
using Arrivals = std::map<std::string, std::set<std::string>>;

/// Goes through imports in Python's order, before and after the moves, to see which of them ask a
/// module for what it has not come to yet.
class LoadTrial {
 public:
  LoadTrial(const finder::TreeView& tree, const index::ModuleTable& modules,
            const finder::MoveMap& moves, const std::set<std::string>& travellers)
      : tree_(tree), modules_(modules), moves_(moves) {
    for (const std::string_view file : moved_files(tree, moves))
      old_paths_.emplace(moves.destination_of(file), file);
    for (const std::string& file : travellers) index_of(file);
    // Reading one adds those that it leads to.
    for (size_t done = 0; done < files_.size();) read(files_[done++]);
    for (File& file : files_) {
      for (Step& step : file.steps) {
        const auto bound = files_[step.file].bound_from.find(step.name);
        if (bound != files_[step.file].bound_from.end()) step.needed = bound->second;
      }
    }
  }

  /// An import that would come too early. Its paths are empty when there are too many orders to
  /// try.
  struct Failure {
    std::string importer;
    std::string module;
  };

  std::optional<Failure> find_new_failure() {
    constexpr size_t most_steps = 50'000'000;
    for (const bool takes_conditions : {false, true}) {
      std::vector<bool> is_tried(files_.size());
      for (size_t first = 0; first < files_.size(); ++first) {
        // Importing a module starts with its outermost package, which may come to it anyway.
        for (const size_t start : {top_of(first), first}) {
          if (is_tried[start]) continue;
          const Run before = run_from(start, {false, takes_conditions});
          const Run after = run_from(start, {true, takes_conditions});
          if (const Step* step = worse_step(after, before))
            return Failure{files_[step->importer].path, files_[step->file].path};
          if (steps_taken_ > most_steps) return Failure();
          is_tried[start] = true;
          for (size_t other = 0; other < files_.size(); ++other) {
            if (before.progress[other] && after.progress[other] && top_of(other) == start)
              is_tried[other] = true;
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr size_t whole = SIZE_MAX;

  struct Step {
    size_t offset = 0;  ///< Of its statement.
    size_t importer = 0;
    size_t file = 0;
    std::string name;  ///< What it takes from there: `*` for anything.
    bool is_conditional = false;
    size_t needed = whole;  ///< How far that file must have come, at most.
  };

  struct File {
    std::string path;
    std::array<std::vector<size_t>, 2> packages;  ///< Before and after, the outermost first.
    std::vector<Step> steps;
    std::map<std::string, size_t, std::less<>> bound_from;
  };

  struct Run {
    bool is_after = false;
    bool takes_conditions = false;
    std::vector<std::optional<size_t>> progress;  ///< By file, once it has started.
    std::map<const Step*, size_t> too_early;      ///< With how far their files had come.
  };

  size_t index_of(std::string_view path) {
    const auto [entry, is_new] = indexes_.try_emplace(std::string(path), files_.size());
    if (is_new) files_.push_back({entry->first});
    return entry->second;
  }

  std::vector<size_t> packages_above(std::string_view path, bool is_after) {
    std::vector<size_t> packages;
    for (std::string_view above = path; !above.empty();) {
      above = parent_path(above);
      const std::string file = join_path(above, "__init__.py");
      if (file == path) continue;
      if (const auto old = old_paths_.find(file); is_after && old != old_paths_.end()) {
        packages.insert(packages.begin(), index_of(old->second));
      } else if (modules_.is_package(above) && (!is_after || moves_.find(file) == nullptr)) {
        packages.insert(packages.begin(), index_of(file));
      }
    }
    return packages;
  }

  void read(File& file) {
    file.packages = {packages_above(file.path, false),
                     packages_above(moves_.destination_of(file.path), true)};
    tree_.read(file.path, [&](const syntax::Document& document) {
      const index::NameSet no_function;
      const auto module = index::read_module(document.text(), &no_function);
      for (const auto& [name, id] : module->scopes.front().variables) {
        const std::vector<index::Id>& bindings = module->variables[id].bindings;
        if (bindings.empty()) continue;
        const index::Reference& last = module->references[bindings.back()];
        file.bound_from.emplace(name, std::max(last.bound_from, last.parts.front().end));
      }
      for (const index::ImportStatement& statement : module->imports) {
        if (statement.type_guard.empty()) add_steps(file, *module, statement);
      }
    });
  }

  void add_steps(File& file, const index::Module& module, const index::ImportStatement& statement) {
    const auto add = [&](const std::optional<std::string>& stem, std::string_view name) {
      if (!stem || modules_.file_of(*stem).empty()) return;
      file.steps.push_back({statement.span.begin, index_of(file.path),
                            index_of(modules_.file_of(*stem)), std::string(name),
                            statement.is_conditional || statement.scope != 0});
    };
    const std::optional<std::string> origin = stem_named(
        std::string(statement.dots, '.') + module.spell(statement.path), file.path, modules_);
    if (!statement.star.empty()) add(origin, "*");
    for (const index::Id id : statement.items) {
      const std::string name = module.spell(module.import_items[id].path);
      if (!statement.is_from) {
        add(stem_named(name, file.path, modules_), "*");
      } else if (origin && modules_.holds(join_path(*origin, name))) {
        add(join_path(*origin, name), "*");
      } else {
        add(origin, name);
      }
    }
  }

  /// Its outermost package, if the moves leave it in that; else itself.
  size_t top_of(size_t index) const {
    const auto& [before, after] = files_[index].packages;
    return !before.empty() && !after.empty() && before[0] == after[0] ? before[0] : index;
  }

  /// A step that seems too early today works, so it needs no more than it gets today.
  static const Step* worse_step(const Run& after, const Run& before) {
    const Step* first = nullptr;
    for (const auto& [step, progress] : after.too_early) {
      const auto then = before.too_early.find(step);
      if ((then == before.too_early.end() || progress < then->second) &&
          (first == nullptr ||
           std::pair(step->importer, step->offset) < std::pair(first->importer, first->offset)))
        first = step;
    }
    return first;
  }

  Run run_from(size_t first, Run run) {
    run.progress.resize(files_.size());
    steps_taken_ += files_.size();
    load(first, run);
    return run;
  }

  void load(size_t index, Run& run) {
    const File& file = files_[index];
    if (run.progress[index]) return;
    for (const size_t package : file.packages[run.is_after ? 1 : 0]) load(package, run);
    if (run.progress[index]) return;
    for (const Step& step : file.steps) {
      if (step.is_conditional && !run.takes_conditions) continue;
      run.progress[index] = step.offset;
      load(step.file, run);
      const size_t progress = run.progress[step.file].value_or(0);
      if (progress < step.needed) run.too_early.emplace(&step, progress);
      ++steps_taken_;
    }
    run.progress[index] = whole;
  }

  const finder::TreeView& tree_;
  const index::ModuleTable& modules_;
  const finder::MoveMap& moves_;
  std::map<std::string, std::string> old_paths_;
  std::map<std::string, size_t> indexes_;
  std::deque<File> files_;
  size_t steps_taken_ = 0;
};

/// The usual cause of a failure: a package runs an importer of the module that enters it.
void report_importers(const Arrivals& arrivals, const finder::MoveMap& moves,
                      const index::ModuleTable& modules, LoadOrder order,
                      std::vector<finder::PathFinding>& findings) {
  for (const auto& [package, files] : arrivals) {
    const std::string start(modules.file_of(package));
    for (const std::string& importer : order.closure_of({start})) {
      if (is_within(moves.destination_of(importer), package)) continue;
      const LoadOrder::Files& imported = order.imported_by(importer);
      const auto moved = std::ranges::find_first_of(imported, files);
      if (moved == imported.end() || imported.contains(start)) continue;
      findings.push_back(
          {importer,
           fmt::format("its import of {} will run {} first, which imports this file: a cycle",
                       *moved, start),
           finder::Code::broken_import});
    }
  }
}

}  // namespace

void report_new_cycles(const finder::TreeView& tree, const index::ModuleTable& modules,
                       const finder::MoveMap& moves, std::vector<finder::PathFinding>& findings) {
  std::map<std::string, bool, std::less<>> known_packages;
  const auto runs_imports = [&](std::string_view folder) {
    const auto [entry, is_new] = known_packages.try_emplace(std::string(folder));
    bool& does = entry->second;
    if (is_new && modules.is_package(folder))
      tree.read(modules.file_of(folder), [&](const syntax::Document& file) {
        does = file.text().find("import") != std::string_view::npos;
      });
    return does;
  };
  Arrivals arrivals;
  std::set<std::string> travellers;  // They enter or leave a package that has imports.
  for (const std::string_view file : moved_files(tree, moves)) {
    if (!file.ends_with(".py")) continue;
    const std::string new_file = moves.destination_of(file);
    for (std::string_view above = parent_path(new_file); !above.empty();
         above = parent_path(above)) {
      if (!is_within(file, above) && runs_imports(above)) {
        arrivals[std::string(above)].emplace(file);
        travellers.emplace(file);
      }
    }
    for (std::string_view above = parent_path(file); !above.empty(); above = parent_path(above)) {
      if (!is_within(new_file, moves.destination_of(above)) && runs_imports(above))
        travellers.emplace(file);
    }
  }
  if (travellers.empty()) return;
  const auto failure = LoadTrial(tree, modules, moves, travellers).find_new_failure();
  if (!failure) return;
  const size_t known = findings.size();
  report_importers(arrivals, moves, modules, LoadOrder(tree, modules), findings);
  if (findings.size() > known) return;
  if (failure->importer.empty())
    return findings.push_back(
        {*travellers.begin(),
         "its package imports in too many orders to rule out a new cycle; try importing it",
         finder::Code::uncertain});
  findings.push_back({failure->importer,
                      fmt::format("it will import {} while that is still loading: a cycle, which "
                                  "is entered elsewhere now",
                                  failure->module),
                      finder::Code::broken_import});
}

}  // namespace rewright::lang::python
