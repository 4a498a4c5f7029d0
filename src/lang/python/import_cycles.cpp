#include "lang/python/import_cycles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>

#include "lang/moves/moved_tree.h"
#include "lang/python/index/binder.h"
#include "lang/python/load_order.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

/// By package: the files that enter it.
using Arrivals = std::map<std::string, std::set<std::string>>;

bool is_only_for_types(std::string_view text, size_t statement) {
  size_t line = line_begin(text, statement);
  while (line > 0 && !is_name_byte(text[line])) line = line_begin(text, line - 1);
  const std::string_view header = line_around(text, line).of(text);
  return header.starts_with("if TYPE_CHECKING") || header.starts_with("if typing.TYPE_CHECKING");
}

/// Goes through imports in Python's order, before and after the moves, to see which of them ask a
/// module for what it has not come to yet.
class LoadTrial {
 public:
  LoadTrial(const finder::TreeView& tree, const index::ModuleTable& modules,
            const finder::MoveMap& moves, const Arrivals& arrivals)
      : tree_(tree), modules_(modules), moves_(moves) {
    for (const std::string_view file : moved_files(tree, moves))
      old_paths_.emplace(moves.destination_of(file), file);
    for (const auto& [package, files] : arrivals) {
      for (const std::string& file : files) index_of(file);
    }
    // Reading one adds those that it leads to.
    for (size_t next = 0; next < files_.size(); ++next) read(files_[next]);
  }

  bool has_new_failure() const {
    for (size_t first = 0; first < files_.size(); ++first) {
      for (const bool takes_conditions : {false, true}) {
        if (!std::ranges::includes(failures(first, {false, takes_conditions}),
                                   failures(first, {true, takes_conditions})))
          return true;
      }
    }
    return false;
  }

 private:
  static constexpr size_t whole = SIZE_MAX;

  struct Step {
    size_t offset = 0;  ///< Of its statement.
    size_t file = 0;
    std::string name;  ///< What it takes from there: `*` for anything.
    bool is_conditional = false;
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
    std::set<const Step*> failures;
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
        if (!is_only_for_types(module->text, statement.span.begin))
          add_steps(file, *module, statement);
      }
    });
  }

  void add_steps(File& file, const index::Module& module, const index::ImportStatement& statement) {
    const auto add = [&](const std::optional<std::string>& stem, std::string_view name) {
      if (!stem || modules_.file_of(*stem).empty()) return;
      file.steps.push_back({statement.span.begin, index_of(modules_.file_of(*stem)),
                            std::string(name), statement.is_conditional || statement.scope != 0});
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

  std::set<const Step*> failures(size_t first, Run run) const {
    run.progress.resize(files_.size());
    load(first, run);
    return std::move(run.failures);
  }

  void load(size_t index, Run& run) const {
    const File& file = files_[index];
    if (run.progress[index]) return;
    for (const size_t package : file.packages[run.is_after ? 1 : 0]) load(package, run);
    if (run.progress[index]) return;
    for (const Step& step : file.steps) {
      if (step.is_conditional && !run.takes_conditions) continue;
      run.progress[index] = step.offset;
      load(step.file, run);
      const auto bound = files_[step.file].bound_from.find(step.name);
      const size_t needed = bound != files_[step.file].bound_from.end() ? bound->second : whole;
      if (run.progress[step.file] < needed) run.failures.insert(&step);
    }
    run.progress[index] = whole;
  }

  const finder::TreeView& tree_;
  const index::ModuleTable& modules_;
  const finder::MoveMap& moves_;
  std::map<std::string, std::string> old_paths_;
  std::map<std::string, size_t> indexes_;
  std::deque<File> files_;
};

}  // namespace

void report_new_cycles(const finder::TreeView& tree, const index::ModuleTable& modules,
                       const finder::MoveMap& moves, std::vector<finder::PathFinding>& findings) {
  Arrivals arrivals;
  for (const std::string_view file : moved_files(tree, moves)) {
    const std::string new_file = moves.destination_of(file);
    for (std::string_view above = parent_path(new_file); file.ends_with(".py") && !above.empty();
         above = parent_path(above)) {
      if (modules.is_package(above) && !is_within(file, above))
        arrivals[std::string(above)].emplace(file);
    }
  }
  LoadOrder order(tree, modules);
  std::optional<bool> is_harmful;
  for (const auto& [package, files] : arrivals) {
    const std::string start(modules.file_of(package));
    for (const std::string& importer : order.closure_of({start})) {
      if (is_within(moves.destination_of(importer), package)) continue;
      const LoadOrder::Files& imported = order.imported_by(importer);
      const auto moved = std::ranges::find_first_of(imported, files);
      if (moved == imported.end() || imported.contains(start)) continue;
      if (!is_harmful) is_harmful = LoadTrial(tree, modules, moves, arrivals).has_new_failure();
      if (!*is_harmful) return;
      findings.push_back(
          {importer,
           fmt::format("its import of {} will run {} first, which imports this file: a cycle",
                       *moved, start),
           finder::Code::broken_import});
    }
  }
}

}  // namespace rewright::lang::python
