#include "lang/go/packages.h"

#include <algorithm>

#include "lang/go/directives.h"
#include "lang/go/names.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::lang::go {
namespace {

Modules::Module read_module(std::string_view folder, std::string_view manifest) {
  constexpr std::string_view keyword = "module";
  for (const std::string_view line : split_lines(manifest)) {
    const std::string_view words = trim(line.substr(0, line.find("//")));
    if (!words.starts_with(keyword) || !is_blank(byte_at(words, keyword.size()))) continue;
    std::string path(trim(words.substr(keyword.size())));
    std::erase(path, '"');
    return {std::string(folder), path == "std" ? "" : path, path != "("};
  }
  return {std::string(folder)};
}

}  // namespace

const Modules::Module* Modules::module_of(std::string_view folder) const {
  const std::lock_guard lock(mutex_);
  for (;; folder = parent_path(folder)) {
    const auto [entry, is_new] = modules_.try_emplace(std::string(folder));
    std::optional<Module>& module = entry->second;
    if (is_new) {
      if (const auto text = tree_.read(join_path(folder, "go.mod"))) {
        module = read_module(folder, *text);
        module->is_damaged = manifest_error(*text).has_value();
      }
    }
    if (module) return &*module;
    if (folder.empty()) return nullptr;
  }
}

std::string Modules::import_path_of(std::string_view folder) const {
  const Module* module = module_of(folder);
  if (module == nullptr || !module->is_named) return {};
  return join_path(module->path, relative_path(folder, module->folder));
}

const std::vector<const Modules::Module*>& Modules::all() const {
  std::call_once(listed_, [this] {
    for (const std::string& manifest : tree_.files_named("go.mod")) {
      const Module* module =
          is_source(manifest + ".go") ? module_of(parent_path(manifest)) : nullptr;
      if (module != nullptr && module->folder == parent_path(manifest)) all_.push_back(module);
    }
  });
  return all_;
}

std::vector<std::string> Modules::folders_of(std::string_view import_path) const {
  std::vector<std::string> folders;
  for (const Module* module : all()) {
    if (!module->is_named || !is_within(import_path, module->path)) continue;
    std::string folder = resolve_path(module->folder, relative_path(import_path, module->path));
    if (tree_.kind(folder) == FileSystem::Kind::directory && module_of(folder) == module)
      folders.push_back(std::move(folder));
  }
  return folders;
}

std::optional<std::string> Modules::folder_of(std::string_view import_path) const {
  const std::vector<std::string> folders = folders_of(import_path);
  return folders.empty() ? std::nullopt : std::optional(folders[0]);
}

bool is_source(std::string_view path) {
  const auto is_passed_over = [](std::string_view name) {
    return name == "testdata" || name == "vendor";
  };
  return path.ends_with(".go") && std::ranges::none_of(split(path, '/'), is_passed_over);
}

std::vector<std::string_view> sources_in(const finder::TreeView& tree, std::string_view folder) {
  std::vector<std::string_view> found;
  for (const std::string& file :
       folder.empty() ? std::span(tree.files()) : tree.files_under(folder)) {
    if (file.ends_with(".go") && parent_path(file) == folder) found.emplace_back(file);
  }
  return found;
}

std::string package_name_in(const finder::TreeView& tree, std::string_view folder) {
  std::string name;
  for (const std::string_view file : sources_in(tree, folder)) {
    tree.read(file, [&](const syntax::Document& source) {
      name = package_clause(source).of(source.text());
    });
    if (name.ends_with("_test")) name.resize(name.rfind('_'));
    // A generator that is never built may lie among the package's files.
    if (!name.empty() && name != "main" && name != "ignore" && name != "documentation") break;
  }
  return name;
}

bool package_declares(const finder::TreeView& tree, std::string_view folder,
                      std::string_view package, std::string_view name) {
  bool does = false;
  for (const std::string_view file : sources_in(tree, folder)) {
    tree.read(file, [&](const syntax::Document& source) {
      if (source.text().find(name) == std::string_view::npos ||
          package_clause(source).of(source.text()) != package)
        return;
      does = std::ranges::any_of(names_in(source, name), [&](const Binding& binding) {
        return binding.declares && is_package_level(binding, source);
      });
    });
    if (does) break;
  }
  return does;
}

}  // namespace rewright::lang::go
