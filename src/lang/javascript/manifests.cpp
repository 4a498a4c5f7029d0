#include "lang/javascript/manifests.h"

#include <algorithm>

#include "lang/javascript/specifiers.h"
#include "rewright/links/config.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

constexpr std::string_view entry_keys = "main module types typings source";
constexpr std::string_view dependency_keys =
    "dependencies devDependencies optionalDependencies peerDependencies";

void add_target(std::vector<Alias>& aliases, Alias::Kind kind, const std::string& pattern,
                std::string target) {
  if (aliases.empty() || aliases.back().pattern != pattern) aliases.push_back({kind, pattern});
  aliases.back().targets.push_back(std::move(target));
}

ManifestPath path_in_package(const JsonString& string) {
  const std::string_view key = string.key(0);
  const bool is_lone = string.keys.size() == 1;
  if (is_lone && (is_among(key, entry_keys) ||
                  is_among(key, "browser jsnext:main react-native es2015 unpkg jsdelivr svelte")))
    return ManifestPath::module;
  if (is_among(key, "exports imports browser"))
    return is_relative(string.value) ? ManifestPath::module : ManifestPath::none;
  if (key == "typesVersions") return ManifestPath::module;
  if (is_among(key, "bin man files directories style sideEffects") ||
      (key == "workspaces" && string.key(1) != "nohoist"))
    return ManifestPath::place;
  const bool is_local = string.value.starts_with("file:") || string.value.starts_with("link:");
  return is_among(key, dependency_keys) && is_local ? ManifestPath::dependency : ManifestPath::none;
}

ManifestPath path_in_config(const JsonString& string) {
  const std::string_view key = string.key(0);
  if (key == "extends")
    return is_relative(string.value) ? ManifestPath::module : ManifestPath::none;
  if (key == "compilerOptions" && string.key(1) == "paths") return ManifestPath::aliased;
  const bool is_place =
      key == "compilerOptions"
          ? is_among(string.key(1),
                     "baseUrl rootDir rootDirs outDir outFile declarationDir typeRoots "
                     "tsBuildInfoFile") ||
                (string.key(1) == "types" && is_relative(string.value))
          : is_among(key, "files include exclude") ||
                (key == "references" && string.key(1) == "path");
  return is_place ? ManifestPath::place : ManifestPath::none;
}

/// Reads a configuration over those that it extends. A key replaces all of the inherited one.
class ConfigReader {
 public:
  ConfigReader(const FileSystem& tree, const std::string& path, const BaseConfigFinder& find_base)
      : tree_(tree), find_base_(find_base), config_{path} {}

  CompilerConfig run() {
    read(config_.path);
    for (const Setting& each : settings_["baseUrl"]) config_.base_url = place(each, each.folder);
    for (const Setting& each : settings_["rootDir"]) config_.root_dir = place(each, each.folder);
    for (const Setting& each : settings_["outDir"]) config_.out_dir = place(each, each.folder);
    for (const char* key : {"include", "files"}) {
      for (const Setting& each : settings_[key]) config_.inputs.push_back(place(each, each.folder));
    }
    for (const Setting& each : settings_["paths"]) {
      add_target(config_.aliases, Alias::Kind::paths, std::string(each.string.key(2)),
                 place(each, config_.base_url.value_or(each.folder)));
    }
    if (config_.base_url)
      config_.aliases.push_back({Alias::Kind::base_url, "*", {join_path(*config_.base_url, "*")}});
    config_.is_classic = is_classic();
    return std::move(config_);
  }

 private:
  struct Setting {
    JsonString string;
    std::string folder;
  };

  /// Before version 6, TypeScript takes it by default for any module format but Node's.
  bool is_classic() {
    const auto value_of = [&](const char* key) {
      return settings_[key].empty() ? "" : ascii_lowercase(settings_[key].back().string.value);
    };
    if (const std::string chosen = value_of("moduleResolution"); !chosen.empty())
      return chosen == "classic";
    const std::string format = value_of("module");
    if (format.empty())
      return value_of("target").starts_with("es") && !is_among(value_of("target"), "es3 es5");
    return format.starts_with("es") || is_among(format, "amd umd system");
  }

  std::string place(const Setting& setting, std::string_view start) const {
    constexpr std::string_view own_folder = "${configDir}";
    const std::string& value = setting.string.value;
    return value.starts_with(own_folder)
               ? resolve_path(parent_path(config_.path), "./" + value.substr(own_folder.size()))
               : resolve_path(start, value);
  }

  void read(const std::string& path) {
    constexpr size_t most_files = 100;
    if (std::ranges::count(open_, path) > 0 || ++files_read_ > most_files) {
      config_.problem = path + " extends itself";
      return;
    }
    const JsonStrings strings(tree_.read(path).value_or(""));
    if (strings.error) config_.problem = path + " does not parse";
    std::map<std::string, std::vector<Setting>> own;
    open_.push_back(path);
    for (const JsonString& string : strings.all) {
      if (string.key(0) == "extends") {
        if (const std::string base = find_base_(path, string.value); !base.empty()) read(base);
      } else if (path_in_config(string) != ManifestPath::none ||
                 (string.key(0) == "compilerOptions" &&
                  is_among(string.key(1), "module moduleResolution target"))) {
        own[std::string(string.key(string.key(0) == "compilerOptions" ? 1 : 0))].push_back(
            {string, std::string(parent_path(path))});
      }
    }
    open_.pop_back();
    for (auto& [key, settings] : own) settings_[key] = std::move(settings);
  }

  const FileSystem& tree_;
  const BaseConfigFinder& find_base_;
  CompilerConfig config_;
  std::map<std::string, std::vector<Setting>> settings_;
  std::vector<std::string> open_;
  size_t files_read_ = 0;
};

}  // namespace

bool is_compiler_config(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.ends_with(".json") && (name.starts_with("tsconfig") || name.starts_with("jsconfig"));
}

bool is_manifest(std::string_view path) {
  return path.ends_with(".json") && (file_name(path) == "package.json" || is_compiler_config(path));
}

ManifestPath path_in_manifest(std::string_view manifest, const JsonString& string) {
  return is_compiler_config(manifest) ? path_in_config(string) : path_in_package(string);
}

Package read_package(std::string_view folder, std::string_view text) {
  const JsonStrings strings(text);
  Package package{std::string(folder)};
  package.is_damaged = strings.error.has_value();
  for (const JsonString& string : strings.all) {
    if (string.keys.size() == 1 && string.key(0) == "name") package.name = string.value;
  }
  for (const JsonString& string : strings.all) {
    const std::string_view key = string.key(0);
    const std::string path = resolve_path(folder, string.value);
    if (key == "type") package.is_esm = string.value == "module";
    if (key == "files") {
      const size_t mark = string.value.starts_with('!') ? 1 : 0;
      package.published.push_back(string.value.substr(0, mark) + '/' +
                                  normalize_path("./" + string.value.substr(mark)));
    }
    if (is_among(key, entry_keys)) package.entries.push_back(path);
    if (key == "workspaces" && string.key(1) != "nohoist")
      package.workspaces.push_back(string.value);
    if (is_among(key, dependency_keys)) package.dependencies.emplace(string.key(1), string.value);
    if (!is_relative(string.value)) continue;
    if (key == "imports") {
      add_target(package.imports, Alias::Kind::subpath, std::string(string.key(1)), path);
    } else if (key == "exports") {
      // Its keys are either subpaths or conditions.
      const std::string_view subpath =
          string.key(1).starts_with('.') ? string.key(1).substr(1) : "";
      add_target(package.exports, Alias::Kind::subpath, package.name + std::string(subpath), path);
    }
  }
  if (package.exports.empty()) {
    package.exports = {{Alias::Kind::package, package.name, {join_path(folder, "package.json")}},
                       {Alias::Kind::package, package.name + "/*", {join_path(folder, "*")}}};
  }
  return package;
}

PnpmWorkspaces read_pnpm_workspaces(std::string_view text) {
  const links::Config config = links::read_yaml(text, {0, text.size()});
  PnpmWorkspaces workspaces{.is_damaged = config.error.has_value()};
  for (const links::Setting* pattern : config.root["packages"].scalars())
    workspaces.patterns.push_back(pattern->text.value);
  return workspaces;
}

CompilerConfig read_compiler_config(const FileSystem& tree, const std::string& path,
                                    const BaseConfigFinder& find_base) {
  return ConfigReader(tree, path, find_base).run();
}

}  // namespace rewright::lang::javascript
