#include "lang/python/load_order.h"

#include "lang/python/index/binder.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {

std::optional<std::string> stem_named(std::string_view module, const std::string& importer,
                                      const index::ModuleTable& modules) {
  const size_t dots = skip_while(module, 0, [](char c) { return c == '.'; });
  if (dots == 0) {
    const std::string* found = modules.find(module, importer);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }
  std::string_view folder = importer;
  for (size_t count = 0; count < dots; ++count) folder = parent_path(folder);
  if (dots == module.size()) return std::string(folder);
  return join_path(folder, join(split(module.substr(dots), '.'), "/"));
}

LoadOrder::Files LoadOrder::run_by(const std::string& importer, const Imported& item) const {
  std::optional<std::string> named = stem_named(item.module, importer, modules_);
  if (!named) return {};
  std::string& stem = *named;
  Files files;
  if (!item.name.empty() && modules_.holds(join_path(stem, item.name))) {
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
      if (!statement.star.empty()) files.merge(run_by(file, {origin}));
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

}  // namespace rewright::lang::python
