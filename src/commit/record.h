#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/edit.h"
#include "rewright/tree/file_system.h"
#include "rewright/tree/fingerprint.h"

namespace rewright::commit {

/// What a run does to one file or symlink. A symlink's content is its target.
struct Entry {
  std::string path;  ///< Empty for a file that the run creates, whose `before` is its `after`.
  std::string new_path;
  tree::Kind kind = tree::Kind::file;
  /// Both are all zero for a file that only moves and is too large or private to read.
  tree::Fingerprint before;
  tree::Fingerprint after;
  EditSet reverse;  ///< Turns the content after the run into the content before it.

  bool is_new() const { return path.empty(); }
  bool operator==(const Entry&) const = default;
};

struct Directory {
  std::string path;
  std::optional<tree::Attributes> attributes;  ///< Nothing for those of any new directory.

  bool operator==(const Directory&) const = default;
};

/// All that is needed to take one run back. Paths are relative to the root.
struct Record {
  std::string root;  ///< From the top of the work tree; absolute outside git.
  uint64_t id = 0;   ///< Makes the names of the run's temporary files its own.
  std::vector<Entry> entries;
  std::vector<Directory> removed;  ///< Sorted by path, as is `made`.
  std::vector<Directory> made;

  bool operator==(const Record&) const = default;
};

/// The bytes of a journal file, as docs/journal.md describes them.
std::string encode(const Record& record);
/// Throws Error, with a reason that reads on from the file's name, for anything that is not a
/// sound record in a known version.
Record decode(std::string_view bytes);

/// `body` between the header and the checksum.
std::string seal(std::string_view body, uint64_t version);

/// Whether a run may touch the path: plain names only, and none of them `.git`.
bool is_safe_path(std::string_view path);

}  // namespace rewright::commit
