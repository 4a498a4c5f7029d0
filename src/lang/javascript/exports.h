#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lang/javascript/project.h"

namespace rewright::lang::javascript {

/// Files of the tree by their path, and packages by their specifier.
using Modules = std::set<std::string, std::less<>>;

/// What the modules of a tree export. Each is read on first need. Threads share it.
class Exports {
 public:
  explicit Exports(const finder::TreeView& tree) : tree_(tree), project_(tree_) {}

  const Project& project() const { return project_; }
  Modules modules_for(std::string_view importer, std::string_view specifier) const;
  /// Where `modules` may get `name` from: they themselves, and what they pass on with `export *`
  /// unless they have the name of their own.
  Modules suppliers_of(const Modules& modules, std::string_view name) const;
  /// Whether one of `wanted` is among those.
  bool supplies(const Modules& modules, const Modules& wanted, std::string_view name) const;
  /// The modules that `name` stands for in `modules`, as after `export * as name`.
  Modules namespace_at(const Modules& modules, std::string_view name) const;
  /// Whether it exports `name` itself, and not through `export *`.
  bool has_own(std::string_view file, std::string_view name) const;
  /// Whether a default import of one of them is the whole module, as it is for CommonJS.
  bool is_whole_by_default(const Modules& modules) const;

  /// One file's exports, with specifiers as they are written.
  struct Outline {
    struct Origin {
      std::string specifier;  ///< Empty for what the file defines.
      std::string name;       ///< Empty for the whole module.
    };

    std::map<std::string, Origin, std::less<>> names;
    std::vector<std::string> stars;
    bool is_commonjs = false;
    bool is_in_tree = false;
  };

 private:
  const Outline& outline_of(std::string_view module) const;
  /// Whether it may pass another module on whole. Most do not, which their text shows.
  bool may_have_stars(const std::string& module) const;

  PresentTree tree_;
  Project project_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Outline, std::less<>> outlines_;
  mutable std::map<std::string, bool> may_have_stars_;
};

}  // namespace rewright::lang::javascript
