#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "lang/python/renames.h"
#include "lang/python/snippet.h"
#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

/// The files that `move` takes elsewhere.
struct Relocated {
  MoveMap moves;
  index::ModuleTable modules;  ///< As they will be.
  /// The modules, scripts and notebooks among them, by their old paths.
  std::set<std::string, std::less<>> code_files;
};

/// All that is known of the tree before a rename looks at one file.
struct Migration {
  const TreeView& tree;
  std::shared_ptr<const index::ModuleTable> modules;
  std::unique_ptr<const index::Codebase> codebase;
  std::unique_ptr<const Renames> renames;
  std::optional<Relocated> relocated;

  /// The identities of names that are reached from outside their file.
  std::set<std::string, std::less<>> borrowed;
  /// Last parts of the old names that the tree also gives to something else.
  std::set<std::string, std::less<>> namesakes;

  bool moves(std::string_view path) const {
    return relocated && relocated->moves.find(path) != nullptr;
  }
  /// Whether the new name lies at the top of that very module.
  bool is_new_home(const index::Module& module, const Rename& rename) const;
  /// Judges the name at `part` of a chain, which is not a variable of its module.
  Resolution judge(const index::Module& module, const index::Reference& reference,
                   size_t part) const;
  /// Judges what an item of `from ... import` takes.
  Resolution judge(const index::Module& module, const index::ImportItem& item) const;
  /// The rename of the first part of a plain `import`, if it has one with a new name.
  const Rename* judge_top(const index::Module& module, const index::ImportItem& item) const;
};

/// The variables of one document that get another name, which its samples have to follow.
using NewNames = std::map<std::pair<const index::Module*, Id>, std::string>;

/// A top-level module's name is also an ordinary word, or the start of a file's name. It only
/// counts as the module's when `next`, the name after its dot, is something that the module has.
bool is_sure_mention(const Migration& migration, const index::Module& context, const Rename& rename,
                     std::string_view next, bool is_called);

/// Bans the place, or says why it is left. False when the resolution is one to rewrite.
bool settle_without_fix(const Snippet& snippet, Span span, const Resolution& resolution);

/// Refuses to give a member's definition a name that its objects have already.
void require_free_member(const Snippet& snippet, const Rename& rename);

/// Where the module looks for any of `words`, in code or in a string such as `mock.patch` takes.
std::vector<std::string> identities_asked_for(const index::Codebase& codebase,
                                              const index::Module& module,
                                              const index::NameSet& words);

/// Surveys the tree, and makes the finder that carries the renames out.
std::shared_ptr<const Finder> make_rename_finder(std::shared_ptr<Migration> migration);

}  // namespace rewright::lang::python
