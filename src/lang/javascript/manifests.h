#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lang/javascript/project.h"
#include "lang/moves/json_strings.h"

// What the keys of `package.json` and `tsconfig.json` mean.
namespace rewright::lang::javascript {

/// `tsconfig.json`, `tsconfig.build.json`, `jsconfig.json`...
bool is_compiler_config(std::string_view path);
bool is_manifest(std::string_view path);

/// What a manifest's string names.
enum class ManifestPath : uint8_t {
  none,
  place,       ///< A file, a folder or a pattern.
  module,      ///< As a specifier does, from the manifest's folder.
  aliased,     ///< The same from `baseUrl`.
  dependency,  ///< A folder after `file:` or `link:`.
};

ManifestPath path_in_manifest(std::string_view manifest, const JsonString& string);

Package read_package(std::string_view folder, std::string_view text);
PnpmWorkspaces read_pnpm_workspaces(std::string_view text);

/// Given a configuration's path and its `extends`, the path of that file, or empty.
using BaseConfigFinder = std::function<std::string(const std::string&, const std::string&)>;
CompilerConfig read_compiler_config(const FileSystem& tree, const std::string& path,
                                    const BaseConfigFinder& find_base);

}  // namespace rewright::lang::javascript
