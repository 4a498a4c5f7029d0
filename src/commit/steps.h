#pragma once

#include <string>
#include <vector>

#include "commit/journal.h"

namespace rewright::commit {

/// An entry of a record, in the direction that it is being carried out.
struct Step {
  size_t index = 0;  ///< Of the entry.
  std::string from;  ///< Empty when it creates the file.
  std::string to;    ///< Empty when it removes the file, which only an undo does.
  tree::Kind kind = tree::Kind::file;
  tree::Fingerprint before;
  tree::Fingerprint after;
  bool rewrites = false;
  std::string parked;  ///< Where the original stays until the transaction is over.
  std::string staged;  ///< Where new content is written.

  /// Also from or to nowhere.
  bool moves() const { return from != to; }
  bool creates() const { return from.empty(); }
  bool removes() const { return to.empty(); }
  /// Whether the parked original goes in the end.
  bool discards() const { return removes() || (rewrites && !creates()); }
  /// The user's name for the file.
  const std::string& path() const { return creates() ? to : from; }
  bool has_fingerprints() const { return before != tree::Fingerprint(); }
  /// The temporary file that ends up at `to`.
  const std::string& carrier() const { return rewrites ? staged : parked; }
};

/// They follow from the record alone, so that recovery finds the same temporary files.
struct Steps {
  Steps(const Record& record, Direction direction);

  /// Whether there is anything to do in the placing phase.
  bool changes_paths() const;

  std::vector<Step> files;
  std::vector<Directory> removed;
  std::vector<Directory> made;
  std::vector<std::string> touched_directories;
};

enum class Holding : uint8_t { nothing, before, after, other };

/// What stands at `path`, as the step's fingerprints tell. `content` is left holding it.
Holding examine(const tree::FileSystem& disk, const Step& step, const std::string& path,
                std::string& content);

/// Removes those of `removed` that are empty, then makes `made`. Returns notices.
std::vector<std::string> change_directories(const tree::FileSystem& disk,
                                            const std::vector<Directory>& removed,
                                            const std::vector<Directory>& made);

}  // namespace rewright::commit
