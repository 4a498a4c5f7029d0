#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/repository.h"
#include "rewright/text/glob.h"
#include "rewright/tree/disk_tree.h"
#include "tree/system.h"

// Here a path is relative to the top: the work tree's, else the root. Ignore files between the top
// and the root count too.
namespace rewright::tree {

constexpr std::string_view git_ignore_name = ".gitignore";
constexpr std::string_view own_ignore_name = ".rewrightignore";

/// True for the `.rewright-ID-N.old` and `.new` that a run leaves when it is killed.
bool is_temporary_name(std::string_view name);
/// True for `.git`, `.hg` and the like, whose content is never listed.
bool is_version_control_name(std::string_view name);

/// The ignore files of one kind that bear on a folder. Copies are cheap.
class IgnoreStack {
 public:
  /// Adds the patterns that stand in `folder`, which overrule those from above.
  void push(GlobList patterns, std::string_view folder);
  bool ignores(std::string_view path, bool is_directory) const;

 private:
  struct Layer {
    GlobList patterns;
    size_t prefix_size = 0;
    std::shared_ptr<const Layer> outer;
  };
  std::shared_ptr<const Layer> innermost_;
};

/// What a folder's items inherit from it.
struct FolderRules {
  IgnoreStack git_ignores;
  IgnoreStack own_ignores;  ///< .rewrightignore
  std::shared_ptr<const git::Repository> repository;
  size_t repository_prefix_size = 0;
  bool is_git_ignored = false;
  bool is_excluded = false;  ///< Nothing below is selected.

  bool git_ignores_file(std::string_view path) const;
  /// Whether git tracks a file, or any file below a directory. It may wait for git.
  bool is_tracked(std::string_view path, bool is_directory) const;
};

/// Decides what a selection's globs and the ignore files make of each path.
class Filter {
 public:
  /// Files that are named escape git's patterns, so for them git need not be asked.
  enum class Git : bool { ignored, heeded };

  /// `selection` must outlive this. `repository` is that of the root's work tree, or null.
  Filter(const Root& root, const Selection& selection, Git git,
         std::shared_ptr<const git::Repository> repository);

  /// Whether a folder holds another repository's files, or is the git directory under another name.
  bool is_foreign(const std::string& folder, const std::vector<FolderItem>& items) const;

  std::string absolute(std::string_view path) const;
  std::string from_root(std::string path) const;
  std::string from_top(std::string_view path_from_root) const;

  /// The rules of a subfolder, before its own ignore files are read.
  FolderRules descend(const FolderRules& parent, std::string_view folder) const;
  /// Adds the file `name` of `folder` if it holds ignore rules or attributes. Throws Error when an
  /// ignore file cannot be read.
  void read_if_settings_file(FolderRules& rules, std::string_view folder,
                             std::string_view name) const;
  bool selects(const FolderRules& parent, std::string_view file) const;
  const std::set<std::string, std::less<>>& in_use() const { return in_use_; }

  /// The rules of any folder, read from the top down, and remembered. Not for use across threads.
  const FolderRules& rules_of(std::string_view folder);

 private:
  void read_own_rules(FolderRules& rules, std::string_view folder) const;

  const Selection& selection_;
  std::string top_;
  std::string prefix_;
  Git git_;
  std::shared_ptr<const git::Repository> repository_;
  std::set<std::string, std::less<>> in_use_;
  std::map<std::string, FolderRules, std::less<>> known_;
};

}  // namespace rewright::tree
