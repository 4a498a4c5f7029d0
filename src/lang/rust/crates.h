#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"

namespace rewright::lang::rust {

/// What a `use` brings into a module, or into a block of it.
struct Use {
  std::vector<std::string> path;
  std::string name;  ///< `*` for all.
  bool has_alias = false;
};

struct Module {
  std::string name;  ///< A library's root has the crate's, and any other root none.
  const Module* parent = nullptr;
  std::string file;
  std::string folder;  ///< Where its children's files are looked for.
  Span body;           ///< In `file`. Empty unless it is inline.
  std::map<std::string, Module*, std::less<>> children;
  std::vector<Use> uses;

  // In its parent's file:
  Span declaration;  ///< With its attributes.
  Span visibility;
  Span name_span;
  Span path_span;            ///< The inside of `#[path = "..."]`, if it has one.
  bool is_public = false;    ///< It has `pub`, or `pub(crate)`.
  bool is_exported = false;  ///< It has `pub`.

  bool is_inline() const { return !body.empty(); }
  const Module& root() const { return parent != nullptr ? parent->root() : *this; }
  bool is_within(const Module& outer) const {
    return this == &outer || (parent != nullptr && parent->is_within(outer));
  }
};

/// The module trees of all crates, by their `mod` declarations.
class Crates {
 public:
  explicit Crates(const finder::TreeView& tree);

  /// Parents first.
  const std::deque<Module>& modules() const { return modules_; }
  /// The module that a file is, or null.
  const Module* module_of(std::string_view file) const;
  /// The innermost module at an offset in the file of `top`.
  static const Module& module_at(const Module& top, size_t offset);
  /// Whether a manifest names the file as a crate's root.
  bool is_named_root(std::string_view file) const { return named_roots_.contains(file); }
  /// Those that `macro_rules!` defines without an export, with their files. They are seen in the
  /// order of `mod`s.
  const std::map<std::string, std::string, std::less<>>& macros() const { return macros_; }

  /// What one name of a path leads to.
  struct Step {
    const Module* module = nullptr;
    bool is_own_name = false;  ///< It is spelled as the module is called.
    bool is_edge = false;      ///< It goes from a parent to its child, or back.
  };
  /// As many steps as lead to modules.
  std::vector<Step> resolve(const Module& from, const std::vector<std::string_view>& path,
                            int depth = 0) const;

 private:
  void add_package(const finder::TreeView& tree, const syntax::Document& manifest);
  void add_root(const finder::TreeView& tree, const std::string& file, const std::string& name);
  void read(const finder::TreeView& tree, const syntax::Document& file, Module& top,
            std::vector<Module*>& unread);
  Step look_up(const Module& scope, std::string_view name, int depth) const;

  std::deque<Module> modules_;
  std::map<std::string, const Module*, std::less<>> by_file_;
  std::map<std::string, const Module*, std::less<>> libraries_;
  std::set<std::string, std::less<>> named_roots_;
  std::map<std::string, std::string, std::less<>> macros_;
};

/// Where a module's children lie, if it is no root and has no `#[path]`.
std::string folder_below(std::string_view file);

}  // namespace rewright::lang::rust
