#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rewright/finder/code.h"
#include "rewright/text/edit.h"
#include "rewright/text/lines.h"
#include "rewright/tree/fingerprint.h"
#include "rewright/tree/tree.h"

// What a run would do. Paths are relative to the root, and are those on disk before the run.
// Every list is sorted by path. No file's content is kept: readers of a plan fetch it again.
namespace rewright::plan {

/// One path that is created, edited, moved, retargeted, or several of these. All changes act at
/// once, so one's `new_path` may be another's `path`.
struct Change {
  std::string path;
  std::string new_path;                ///< Equal to `path` unless it moves.
  tree::Kind kind = tree::Kind::file;  ///< A directory stands here only when it is empty.
  EditSet edits;                       ///< To the file's bytes.
  tree::Fingerprint before;            ///< Of the bytes that `edits` fit; set only with edits.
  std::string old_target;              ///< Of a symlink.
  std::string new_target;
  /// The run creates the file. `edits` then fit an empty one, and it does not move.
  bool is_new = false;
  /// The pages whose changed headings its links were mended to follow, by their `path`.
  std::set<std::string> followed_pages;

  bool moves() const { return path != new_path; }
};

struct Finding {
  Position begin;
  Position end;     ///< Just after the last character.
  size_t rule = 0;  ///< An index into Plan::rules.
  std::string message;
  std::string old_text;
  std::optional<std::string> new_text;  ///< Nothing where there is no fix.
  /// True when `old_text` is what stands from `begin` to `end` on disk, and not text that an
  /// earlier rule wrote or a path.
  bool is_on_disk = true;
  finder::Code code = finder::Code::edit;
};

struct FileFindings {
  std::string path;
  std::vector<Finding> findings;  ///< By position.
};

struct RuleTally {
  std::string id;
  std::string message;  ///< The rule's own, if it has one.
  size_t matches = 0;   ///< What `expect` counts.
  size_t edits = 0;
  size_t unfixed = 0;
  size_t files = 0;
};

/// Something about a run that the user should know, and that no exit code depends on.
struct Notice {
  std::string message;
  std::vector<std::string> paths;  ///< The files that it speaks of, if any.
};

struct Plan {
  std::vector<Change> changes;
  std::vector<FileFindings> findings;
  std::vector<tree::Skipped> skipped;
  std::vector<Notice> notices;
  std::vector<RuleTally> rules;  ///< In the order that they ran.
  std::vector<std::string> unmet_expectations;
  std::vector<std::string> errors;  ///< With any, the plan is not whole and must not be used.
  size_t files_scanned = 0;

  size_t edit_count() const;
  size_t unfixed_count() const;
};

/// Throws Error when the file no longer has that fingerprint.
std::string_view read_unchanged(const std::string& path, const tree::Fingerprint& before,
                                tree::Reader& reader);
/// The bytes that a change's edits fit. Throws Error when the file changed since it was planned.
std::string_view read_original(const Change& change, tree::Reader& reader);

/// A plan's edits fit a file as git reads it, which for `ident` and `working-tree-encoding` is not
/// as it stands on the disk. This gives the changes to write. Throws Error when a file has changed.
std::vector<Change> changes_on_disk(std::vector<Change> changes, const tree::Tree& tree);

}  // namespace rewright::plan
