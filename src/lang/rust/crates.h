#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/syntax/tokens.h"

namespace rewright::lang::rust {

/// What a `use` brings into a module, or into a block of it.
struct Use {
  std::vector<std::string> path;
  std::string name;  ///< `*` for all.
  bool has_alias = false;
  Span block;  ///< Empty when it holds in the whole module.
};

struct Module {
  std::string name;  ///< A library's root has the crate's, and any other root none.
  const Module* parent = nullptr;
  std::string file;
  std::string folder;  ///< Where its children's files are looked for.
  Span body;           ///< In `file`. Empty unless it is inline.
  /// One name may be declared under several `#[cfg]`.
  std::multimap<std::string, Module*, std::less<>> children;
  std::set<std::string, std::less<>> functions;
  std::vector<Use> uses;

  // In its parent's file:
  Span declaration;  ///< With its attributes.
  Span visibility;
  Span name_span;
  Span path_span;             ///< The inside of `#[path = "..."]`, if it has one.
  bool is_public = false;     ///< It has `pub`, or `pub(crate)`.
  bool is_exported = false;   ///< It has `pub`.
  bool lends_macros = false;  ///< It has `#[macro_use]`.
  bool has_cfg = false;
  std::vector<std::string> conditions;  ///< Of each `#[cfg(...)]`, with its parentheses.
  bool is_in_block = false;             ///< Of a function, or of a macro such as `cfg_if!`.
  bool is_stray = false;                ///< No `mod` is known to lead to it.
  bool is_read = false;
  bool has_restricted_items = false;  ///< Its file has a `pub(super)` or a `pub(in ...)`.

  bool is_inline() const { return !body.empty(); }
  const Module& root() const { return parent != nullptr ? parent->root() : *this; }
  bool is_within(const Module& outer) const {
    return this == &outer || (parent != nullptr && parent->is_within(outer));
  }
};

/// Where a `macro_rules!` stands.
struct MacroHome {
  const Module* module = nullptr;
  size_t offset = 0;
};

/// The module trees of all crates, by their `mod` declarations. A module's file is read on first
/// need, and until then it has no children. Threads share it.
class Crates {
 public:
  /// `tree` outlives this.
  explicit Crates(const finder::TreeView& tree);

  /// Reads the modules on the way to a path, in every crate, and those that lend them macros. The
  /// file's own are then known.
  void read_towards(std::string_view path) const;
  /// Gives it its children, unless it has them.
  void read(const Module& module) const;
  /// Those that are known so far, parents first. Not for several threads.
  const std::deque<Module>& modules() const { return modules_; }
  /// The module that a file is. In no known crate it is a root, so that paths from a library's name
  /// are still followed.
  const Module& module_of(const syntax::Document& file) const;
  /// The innermost module at an offset in the file of `top`.
  static const Module& module_at(const Module& top, size_t offset);
  /// Whether a manifest names the file as a crate's root.
  bool is_named_root(std::string_view file) const { return named_roots_.contains(file); }
  std::vector<const Module*> libraries_named(std::string_view name) const;
  /// Null when there is none of that name.
  const Module* nearest_library(std::string_view name, const Module& user) const;
  /// Where the modules read so far define it without an export. Such a macro is seen in the order
  /// of `mod`s.
  std::vector<MacroHome> homes_of_macro(std::string_view name) const;
  /// That one, and those that it calls.
  std::vector<std::string> macros_run_by(std::string_view name) const;

  /// What one name of a path leads to.
  struct Step {
    const Module* module = nullptr;
    bool is_own_name = false;  ///< It is spelled as the module is called.
    bool is_edge = false;      ///< It goes from a parent to its child, or back.
  };
  /// As many steps as lead to modules. `place` is where the path stands in the file of `from`.
  std::vector<Step> resolve(const Module& from, const std::vector<std::string_view>& path,
                            size_t place = SIZE_MAX, int depth = 0) const;

 private:
  struct Package;

  void add_package(std::string_view folder, const Package& found);
  Module* add_root(const std::string& file, const std::string& name) const;
  /// Reads on into the children that are `wanted`.
  void descend(Module& root, const std::function<bool(const Module&)>& wanted) const;
  /// Whether it may have children in other files.
  bool leads_on(const Module& module) const;
  /// Null when its file is not there.
  Module* add_child(Module module, Module& parent, const syntax::Document& file) const;
  void add_macro(const syntax::Tokens& tokens, size_t keyword, const Module& module) const;
  void read_items(const syntax::Document& file, Module& top) const;
  Step look_up(const Module& scope, std::string_view name, size_t place, int depth) const;

  const finder::TreeView& tree_;
  std::map<std::string, std::vector<Module*>, std::less<>> packages_;  ///< Roots, by folder.
  std::multimap<std::string, const Module*, std::less<>> libraries_;
  std::set<std::string, std::less<>> named_roots_;
  mutable std::recursive_mutex mutex_;
  mutable std::deque<Module> modules_;
  mutable std::map<std::string, Module*, std::less<>> by_file_;
  mutable std::multimap<std::string, MacroHome, std::less<>> macros_;
  mutable std::map<std::string, std::set<std::string>, std::less<>> macro_calls_;
  mutable std::map<const Module*, bool> declares_files_;  ///< For those that are not read.
};

/// Whether the token is the string of `#[path = "..."]`, or of the same at the end of a `cfg_attr`.
bool is_path_attribute(const syntax::Tokens& tokens, size_t at);

/// Where a module's children lie, if it is no root and has no `#[path]`.
std::string folder_below(std::string_view file);

}  // namespace rewright::lang::rust
