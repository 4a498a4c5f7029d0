#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lang/moves/moved_tree.h"

namespace rewright::lang::javascript {

/// Leads bare specifiers to paths, as `"@/*": ["src/*"]` does.
struct Alias {
  enum class Kind : uint8_t { paths, base_url, subpath, package };

  Kind kind = Kind::paths;
  std::string pattern;               ///< With at most one `*`.
  std::vector<std::string> targets;  ///< From the root.

  /// The specifier that it would lead to `path`.
  std::optional<std::string> specifier_for(std::string_view path) const;
};

/// A `tsconfig.json` or `jsconfig.json` with all that it extends. Paths start at the root.
struct CompilerConfig {
  std::string path;
  std::optional<std::string> base_url;
  std::optional<std::string> root_dir;
  std::optional<std::string> out_dir;
  std::vector<std::string> inputs;  ///< `include` and `files`. None for its whole folder.
  std::vector<Alias> aliases;
  std::string problem;      ///< Why some of it is unknown, with the file's name; or empty.
  bool is_classic = false;  ///< By that way of resolving, a folder does not stand for its index.
};

/// A `package.json`.
struct Package {
  std::string folder;
  std::string name;
  bool is_esm = false;
  std::vector<std::string> entries;    ///< What `main` and its like name, from the root.
  std::vector<std::string> published;  ///< Its `files`, as patterns from its folder.
  std::vector<Alias> exports;
  std::vector<Alias> imports;
  std::vector<std::string> workspaces;
  std::map<std::string, std::string, std::less<>> dependencies;
  bool is_damaged = false;
};

/// A `pnpm-workspace.yaml`.
struct PnpmWorkspaces {
  std::vector<std::string> patterns;
  bool is_damaged = false;
};

/// A manifest that could not be read to its end.
struct Damage {
  std::string manifest;
  std::string problem;  ///< With the name of the file at fault.
};

struct Resolution {
  /// None when it leads nowhere in the tree. Else the module, and then its other forms.
  std::vector<std::string> files;
  std::string path;  ///< What the specifier says of the first, from the root.
  const Alias* alias = nullptr;
  std::string ambiguity;  ///< Which packages have the name, if several do.
};

/// Resolves specifiers by a tree's manifests, which it reads on first need. Threads share it.
class Project {
 public:
  /// `tree` outlives this.
  explicit Project(const FileSystem& tree) : tree_(tree) {}

  const FileSystem& tree() const { return tree_; }
  Resolution resolve(std::string_view importer, std::string_view specifier) const;
  /// The same files, but for a package its entry points, and for what is built its source.
  std::vector<std::string> sources(std::string_view importer, std::string_view specifier) const;
  /// The source of a path in some `outDir`, or nothing.
  std::vector<std::string> built_from(std::string_view path) const;
  /// The configuration whose `outDir` holds a path, or null.
  const CompilerConfig* builder_of(std::string_view path) const;
  /// The aliases that may lead `importer` to `file`, those most like `model` first.
  std::vector<const Alias*> aliases_for(std::string_view importer, std::string_view file,
                                        const Alias& model) const;

  const CompilerConfig& config_at(const std::string& path) const;
  /// The nearest above a file, or null.
  const CompilerConfig* config_of(std::string_view file) const;
  const Package* package_of(std::string_view file) const;
  /// Whether a manifest above lists it as one of its workspaces.
  bool is_workspace(const Package& package) const;
  /// Whether a `package.json` above `importer` depends on that package.
  bool declares(std::string_view importer, std::string_view package) const;
  /// Of the manifests that say what a file imports, and how others import it.
  std::optional<Damage> damage_around(std::string_view file) const;

 private:
  const PnpmWorkspaces& pnpm_workspaces_in(std::string_view folder) const;
  /// No manifest says what a bundler builds, so this goes by custom: `dist/esm/a.mjs` from
  /// `src/a.ts`.
  std::vector<std::string> bundled_from(std::string_view path) const;
  const Package* package_in(std::string_view folder) const;
  std::vector<const Package*> packages_named(std::string_view importer,
                                             std::string_view name) const;
  Resolution through(const std::vector<Alias>& aliases, std::string_view importer,
                     std::string_view specifier) const;
  /// The file that a configuration's `extends` names, or empty.
  std::string base_config(const std::string& path, const std::string& name) const;

  const FileSystem& tree_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<std::string, CompilerConfig, std::less<>> configs_;
  mutable std::map<std::string, const CompilerConfig*, std::less<>> configs_by_folder_;
  mutable std::map<std::string, std::optional<Package>, std::less<>> packages_;
  mutable std::optional<std::multimap<std::string, const Package*, std::less<>>> by_name_;
  mutable std::map<std::string, PnpmWorkspaces, std::less<>> pnpm_workspaces_;
  mutable std::map<const Package*, bool> workspaces_;
};

}  // namespace rewright::lang::javascript
