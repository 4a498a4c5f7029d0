#include "lang/javascript/project.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/javascript/manifests.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/specifiers.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

constexpr std::string_view pnpm_manifest = "pnpm-workspace.yaml";

/// What the `*` stands for; nothing when `text` does not fit.
std::optional<std::string_view> star_in(std::string_view text, std::string_view pattern) {
  const size_t star = pattern.find('*');
  if (star == pattern.npos)
    return text == pattern ? std::optional(std::string_view()) : std::nullopt;
  const std::string_view end = pattern.substr(star + 1);
  if (text.size() < pattern.size() || !text.starts_with(pattern.substr(0, star)) ||
      !text.ends_with(end)) {
    return std::nullopt;
  }
  return text.substr(star, text.size() - star - end.size());
}

std::string with_star(std::string pattern, std::string_view value) {
  const size_t star = pattern.find('*');
  return star == pattern.npos ? pattern : pattern.replace(star, 1, value);
}

/// From the nearest to the root.
std::vector<std::string_view> folders_above(std::string_view path) {
  std::vector<std::string_view> folders;
  while (!path.empty() && !leaves_root(path)) folders.push_back(path = parent_path(path));
  return folders;
}

}  // namespace

std::optional<std::string> Alias::specifier_for(std::string_view path) const {
  for (const std::string& target : targets) {
    if (const auto star = star_in(path, target)) return with_star(pattern, *star);
  }
  return std::nullopt;
}

const CompilerConfig& Project::config_at(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  const auto known = configs_.find(path);
  if (known != configs_.end()) return known->second;
  const auto find_base = [this](const std::string& own, const std::string& name) {
    return base_config(own, name);
  };
  return configs_[path] = read_compiler_config(tree_, path, find_base);
}

std::string Project::base_config(const std::string& path, const std::string& name) const {
  std::string place = resolve_path(parent_path(path), name);
  if (!is_relative(name)) {
    const std::vector<const Package*> packages = packages_named(path, package_name_of(name));
    if (packages.empty()) return {};
    place = resolve_path(packages[0]->folder, "./" + name.substr(packages[0]->name.size()));
  }
  for (const std::string& file : {place, place + ".json", join_path(place, "tsconfig.json")}) {
    if (tree_.is_file(file)) return file;
  }
  return {};
}

const CompilerConfig* Project::config_of(std::string_view file) const {
  if (file.empty() || leaves_root(file)) return nullptr;
  const std::string_view folder = parent_path(file);
  const std::lock_guard lock(mutex_);
  const auto known = configs_by_folder_.find(folder);
  if (known != configs_by_folder_.end()) return known->second;
  // Where `tsconfig.json` only lists projects, the aliases are in one of its usual companions.
  const CompilerConfig* found = nullptr;
  for (const char* name :
       {"tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json"}) {
    const std::string path = join_path(folder, name);
    if (!tree_.is_file(path)) continue;
    const CompilerConfig& config = config_at(path);
    if (found == nullptr || (found->aliases.empty() && found->inputs.empty() &&
                             found->problem.empty() && !config.aliases.empty())) {
      found = &config;
    }
  }
  return configs_by_folder_[std::string(folder)] = found != nullptr ? found : config_of(folder);
}

const Package* Project::package_in(std::string_view folder) const {
  const std::lock_guard lock(mutex_);
  auto known = packages_.find(folder);
  if (known == packages_.end()) {
    const std::optional<std::string> text = tree_.read(join_path(folder, "package.json"));
    known = packages_.emplace(folder, std::nullopt).first;
    if (text) known->second = read_package(folder, *text);
  }
  const std::optional<Package>& package = known->second;
  return package ? &*package : nullptr;
}

const Package* Project::package_of(std::string_view file) const {
  for (const std::string_view folder : folders_above(file)) {
    if (const Package* package = package_in(folder)) return package;
  }
  return nullptr;
}

const PnpmWorkspaces& Project::pnpm_workspaces_in(std::string_view folder) const {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = pnpm_workspaces_.try_emplace(std::string(folder));
  if (const auto text = is_new ? tree_.read(join_path(folder, pnpm_manifest)) : std::nullopt)
    known->second = read_pnpm_workspaces(*text);
  return known->second;
}

std::optional<Damage> Project::damage_around(std::string_view file) const {
  const CompilerConfig* config = config_of(file);
  if (config != nullptr && !config->problem.empty()) return Damage{config->path, config->problem};
  for (const std::string_view folder : folders_above(file)) {
    const Package* package = package_in(folder);
    const bool is_package_damaged = package != nullptr && package->is_damaged;
    if (!is_package_damaged && !pnpm_workspaces_in(folder).is_damaged) continue;
    const std::string path = join_path(folder, is_package_damaged ? "package.json" : pnpm_manifest);
    return Damage{path, path + " does not parse"};
  }
  return std::nullopt;
}

bool Project::is_workspace(const Package& package) const {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = workspaces_.try_emplace(&package, false);
  if (!is_new) return known->second;
  for (const std::string_view folder : folders_above(package.folder)) {
    std::vector<std::string> patterns = pnpm_workspaces_in(folder).patterns;
    if (const Package* top = package_in(folder); top != nullptr && patterns.empty())
      patterns = top->workspaces;
    GlobList globs;
    for (const std::string& pattern : patterns) {
      const bool negates = pattern.starts_with('!');
      globs.add_lines((negates ? "!/" : "/") + normalize_path(pattern.substr(negates ? 1 : 0)));
    }
    known->second |= globs.verdict(relative_path(package.folder, folder), true).value_or(false);
  }
  return known->second;
}

bool Project::declares(std::string_view importer, std::string_view package) const {
  return std::ranges::any_of(folders_above(importer), [&](std::string_view folder) {
    const Package* manifest = package_in(folder);
    return manifest != nullptr && manifest->dependencies.contains(package);
  });
}

std::vector<const Package*> Project::packages_named(std::string_view importer,
                                                    std::string_view name) const {
  const std::lock_guard lock(mutex_);
  if (const Package* own = package_of(importer)) {
    if (own->name == name) return {own};
    const auto version = own->dependencies.find(name);
    if (version != own->dependencies.end() &&
        (version->second.starts_with("file:") || version->second.starts_with("link:"))) {
      if (const Package* linked = package_in(resolve_path(own->folder, version->second.substr(5))))
        return {linked};
    }
  }
  if (!by_name_) {
    by_name_.emplace();
    for (const std::string& manifest : tree_.files_named("package.json")) {
      if (const Package* package = package_in(parent_path(manifest)))
        by_name_->emplace(package->name, package);
    }
  }
  std::vector<const Package*> found;
  const auto [first, last] = by_name_->equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    if (is_workspace(*entry->second)) found.push_back(entry->second);
  }
  return found;
}

/// An exact pattern wins, and else the one with the longest start. `baseUrl` comes after either.
Resolution Project::through(const std::vector<Alias>& aliases, std::string_view importer,
                            std::string_view specifier) const {
  const Alias* best = nullptr;
  const Alias* base_url = nullptr;
  for (const Alias& alias : aliases) {
    if (alias.kind == Alias::Kind::base_url) {
      base_url = &alias;
    } else if (star_in(specifier, alias.pattern) &&
               (best == nullptr || alias.pattern.find('*') > best->pattern.find('*'))) {
      best = &alias;
    }
  }
  Resolution found;
  for (const Alias* alias : {best, base_url}) {
    if (alias == nullptr || !found.files.empty()) continue;
    for (const std::string& target : alias->targets) {
      const std::string path = with_star(target, star_in(specifier, alias->pattern).value_or(""));
      if (found.files.empty()) found = {{}, path, alias};
      // Each condition of `exports` is some importer's choice, but of `paths` only the first
      // counts.
      if (!found.files.empty() && alias->kind != Alias::Kind::subpath) break;
      std::ranges::move(files_at(tree_, path, importer), std::back_inserter(found.files));
    }
  }
  return found;
}

Resolution Project::resolve(std::string_view importer, std::string_view specifier) const {
  if (is_relative(specifier)) {
    std::string path = path_named(parent_path(importer), specifier);
    return {files_at(tree_, path, importer), path};
  }
  if (specifier.empty() || specifier.starts_with('/')) return {};
  Resolution found;
  if (const CompilerConfig* config = config_of(importer))
    found = through(config->aliases, importer, specifier);
  if (!found.files.empty()) return found;
  if (specifier.starts_with('#')) {
    const Package* own = package_of(importer);
    return own != nullptr ? through(own->imports, importer, specifier) : found;
  }
  const std::vector<const Package*> packages = packages_named(importer, package_name_of(specifier));
  for (const Package* package : packages) {
    Resolution inside = through(package->exports, importer, specifier);
    if (found.files.empty()) {
      found = std::move(inside);
    } else {
      std::ranges::move(inside.files, std::back_inserter(found.files));
    }
  }
  if (packages.size() > 1) {
    found.ambiguity = fmt::format("several packages have its name, as {} and {} say",
                                  join_path(packages[0]->folder, "package.json"),
                                  join_path(packages[1]->folder, "package.json"));
  }
  return found;
}

const CompilerConfig* Project::builder_of(std::string_view path) const {
  const CompilerConfig* nearest = config_of(path);
  const auto builds_it = [&](const CompilerConfig& config) {
    return config.out_dir && is_within(path, *config.out_dir);
  };
  if (nearest == nullptr || builds_it(*nearest)) return nearest;
  for (const char* purpose : {"build", "dist", "lib", "esm", "cjs"}) {
    const std::string other =
        join_path(parent_path(nearest->path), std::string("tsconfig.") + purpose + ".json");
    if (tree_.is_file(other) && builds_it(config_at(other))) return &config_at(other);
  }
  return nullptr;
}

std::vector<std::string> Project::built_from(std::string_view path) const {
  const CompilerConfig* config = builder_of(path);
  if (config == nullptr || !config->out_dir) return {};
  std::string_view top = parent_path(config->path);
  if (config->inputs.size() == 1) top = literal_part(config->inputs[0]);
  if (config->root_dir) top = *config->root_dir;
  std::string source = join_path(top, relative_path(path, *config->out_dir));
  if (source.ends_with(".d.ts")) source.replace(source.size() - 4, 4, "js");
  return files_at(tree_, source, "any.ts");
}

std::vector<std::string> Project::bundled_from(std::string_view path) const {
  const Package* package = package_of(path);
  if (package == nullptr) return {};
  std::string rest = relative_path(path, package->folder);
  if (!is_among(rest.substr(0, rest.find('/')), "dist build out lib esm cjs")) return {};
  rest = join_path(parent_path(rest), stem_of(rest));
  for (size_t slash = rest.find('/'); slash != rest.npos; slash = rest.find('/', slash + 1)) {
    std::vector<std::string> found =
        files_at(tree_, join_path(package->folder, "src" + rest.substr(slash)), "any.ts");
    if (!found.empty()) return found;
  }
  return {};
}

std::vector<std::string> Project::sources(std::string_view importer,
                                          std::string_view specifier) const {
  const Resolution found = resolve(importer, specifier);
  std::vector<std::string> paths = found.files;
  if (paths.empty() && !found.path.empty()) paths = {found.path};
  if (!paths.empty() && file_name(paths[0]) == "package.json" && !specifier.ends_with(".json")) {
    const Package* package = package_in(parent_path(paths[0]));
    if (package == nullptr) return {};
    paths = package->entries;
    if (paths.empty()) paths = {join_path(package->folder, "index")};
  }
  std::set<std::string> files;
  for (const std::string& path : paths) {
    std::vector<std::string> more = built_from(normalize_path(path));
    if (more.empty()) more = files_at(tree_, path, importer);
    files.insert(more.begin(), more.end());
    // What is checked in may be written by hand.
    if (is_relative(specifier) ||
        (!more.empty() &&
         std::ranges::binary_search(tree_.files_named(file_name(more[0])), more[0])))
      continue;
    more = bundled_from(normalize_path(path));
    files.insert(more.begin(), more.end());
  }
  return {files.begin(), files.end()};
}

std::vector<const Alias*> Project::aliases_for(std::string_view importer, std::string_view file,
                                               const Alias& model) const {
  std::vector<const Alias*> all;
  const auto add = [&](const std::vector<Alias>& aliases) {
    for (const Alias& alias : aliases) all.push_back(&alias);
  };
  if (const CompilerConfig* config = config_of(importer)) add(config->aliases);
  if (const Package* own = package_of(importer)) add(own->imports);
  if (const Package* holder = package_of(file); holder != nullptr && !holder->name.empty())
    add(holder->exports);
  // Only `paths` stands in for another kind: a name from `baseUrl` or a package may not be meant.
  std::erase_if(all, [&](const Alias* alias) {
    return alias->kind != model.kind && alias->kind != Alias::Kind::paths;
  });
  std::ranges::stable_sort(all, {}, [&](const Alias* alias) {
    return std::pair(alias->kind != model.kind, alias->pattern != model.pattern);
  });
  return all;
}

}  // namespace rewright::lang::javascript
