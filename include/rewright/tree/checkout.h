#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/repository.h"
#include "rewright/text/edit.h"
#include "rewright/tree/fingerprint.h"
#include "rewright/tree/tree.h"

namespace rewright::tree {

/// A path that git would see otherwise once some files have moved.
struct IgnoreChange {
  std::string path;  ///< Before the moves: a file, or one file that stands for its folder.
  std::string new_path;
  bool becomes_ignored = false;  ///< It is tracked, and will be ignored; else the reverse.
  size_t others = 0;             ///< How many more files of that ignored folder it stands for.
};

/// Adds each file below `folder` that is not in `moves` yet, ignored or not, as a move to itself.
void add_files_that_stay(const Tree& tree, const std::string& folder,
                         std::map<std::string, std::string>& moves);

/// Edits to a file, and the content that they fit.
struct FileEdits {
  Fingerprint before;
  EditSet edits;
};

/// The state of the git work tree that a root lies in. Paths are relative to the root.
/// Threads may share it.
class Checkout {
 public:
  /// `prefix` leads from the top of the work tree to the root: empty, or ending in a slash.
  Checkout(git::WorkTree work_tree, std::string prefix);

  const std::shared_ptr<const git::Repository>& repository() const { return repository_; }
  /// Right only where its Tree has walked, which is how .gitattributes files are found.
  git::FileAttributes attributes(const std::string& path) const;

  bool is_unmerged(const std::string& path) const;
  /// A tracked file below a folder that a sparse checkout leaves off the disk.
  std::optional<std::string> absent_file_in(const std::string& folder) const;
  /// Throws Error when git would lose track of a submodule or a conflict by the move.
  void require_movable(const std::string& from, const std::string& to) const;

  /// `moves` maps each file's old path to its new one. `edited_ignore_files` has the new text of
  /// the .gitignore files that change, by old path.
  std::vector<IgnoreChange> ignore_changes(
      const Tree& tree, const std::map<std::string, std::string>& moves,
      const std::map<std::string, std::string>& edited_ignore_files) const;

  /// Whether any file may be read otherwise than it stands on the disk.
  bool may_convert() const;
  /// Makes a reader of the disk give files as git::ConvertedFile does.
  std::unique_ptr<Reader> converting(std::unique_ptr<Reader> disk) const;
  /// Turns edits to what that reader gave into edits to the bytes on the disk. Throws Error when
  /// the file has changed.
  FileEdits to_disk(const std::string& path, FileEdits edits) const;

 private:
  class ConvertingReader;

  std::string from_top(std::string_view path) const;
  /// The first of some sorted paths from the top that is `path` or lies below it.
  std::optional<std::string> first_within(const std::vector<std::string>& sorted,
                                          const std::string& path) const;
  bool may_convert(const std::string& path) const;
  /// Nothing when git reads these bytes as they are.
  std::optional<git::FileAttributes> conversion_of(const std::string& path,
                                                   std::string_view bytes) const;

  std::shared_ptr<const git::Repository> repository_;
  std::string prefix_;
};

}  // namespace rewright::tree
