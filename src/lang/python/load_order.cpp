#include "lang/python/load_order.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/moves/moved_tree.h"
#include "lang/python/index/binder.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {

LoadOrder::Files LoadOrder::run_by(const std::string& importer, const Imported& item) const {
  const size_t dots = skip_while(item.module, 0, [](char c) { return c == '.'; });
  std::string stem;
  if (dots > 0) {
    stem = importer;
    for (size_t count = 0; count < dots; ++count) stem = std::string(parent_path(stem));
    stem = join_path(stem, join(split(std::string_view(item.module).substr(dots), '.'), "/"));
  } else if (const std::string* found = modules_.find(item.module, importer)) {
    stem = *found;
  } else {
    return {};
  }
  Files files;
  if (modules_.holds(join_path(stem, item.name))) {
    stem = join_path(stem, item.name);
  } else if (modules_.is_package(stem) && modules_.file_of(stem) != importer) {
    // A name from the importer's own package is there only once that has run so far.
    files.emplace(modules_.file_of(stem));
  }
  for (std::string_view part = stem; !part.empty() && !is_within(importer, part);
       part = parent_path(part)) {
    if (!modules_.file_of(part).empty()) files.emplace(modules_.file_of(part));
  }
  return files;
}

const LoadOrder::Files& LoadOrder::imported_by(const std::string& file) {
  const auto [entry, is_new] = imports_.try_emplace(file);
  Files& files = entry->second;
  if (!is_new) return files;
  tree_.read(file, [&](const syntax::Document& document) {
    const index::NameSet no_function;
    const auto module = index::read_module(document.text(), &no_function);
    for (const index::ImportStatement& statement : module->imports) {
      if (statement.scope != 0 || statement.is_conditional) continue;
      const std::string origin = std::string(statement.dots, '.') + module->spell(statement.path);
      if (statement.is_from) files.merge(run_by(file, {origin}));
      for (const index::Id id : statement.items) {
        const std::string path = module->spell(module->import_items[id].path);
        files.merge(run_by(file, statement.is_from ? Imported{origin, path} : Imported{path}));
      }
    }
  });
  return files;
}

LoadOrder::Files LoadOrder::closure_of(Files files) {
  for (std::vector<std::string> pending(files.begin(), files.end()); !pending.empty();) {
    const Files& next = imported_by(pending.back());
    pending.pop_back();
    for (const std::string& file : next) {
      if (files.insert(file).second) pending.push_back(file);
    }
  }
  return files;
}

void report_new_cycles(const finder::TreeView& tree, const index::ModuleTable& modules,
                       const finder::MoveMap& moves, std::vector<finder::PathFinding>& findings) {
  std::map<std::string, std::set<std::string>> arrivals;
  for (const std::string_view file : moved_files(tree, moves)) {
    const std::string new_file = moves.destination_of(file);
    for (std::string_view above = parent_path(new_file); file.ends_with(".py") && !above.empty();
         above = parent_path(above)) {
      if (modules.is_package(above) && !is_within(file, above))
        arrivals[std::string(above)].emplace(file);
    }
  }
  LoadOrder order(tree, modules);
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

}  // namespace rewright::lang::python
