#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plan/draft.h"
#include "plan/edit_guard.h"
#include "plan/overlay.h"
#include "rewright/finder/tree_rule.h"

namespace rewright::plan {

/// One path of the run.
struct Item {
  tree::Entry entry;                      ///< As on disk.
  std::string moved_to;                   ///< Empty while it stays where it is.
  std::unique_ptr<std::string> retarget;  ///< A symlink's new target.
  std::unique_ptr<Draft> draft;
  bool is_listed = true;  ///< False for an ignored path that only moves with its directory.
  bool was_scanned = false;
  bool is_new = false;  ///< A rule created it, at `entry.path`.

  bool is_listed_file() const { return is_listed && entry.kind == tree::Kind::file; }
  bool is_edited() const { return draft && !draft->text_edits.empty(); }
  const std::string& path() const { return moved_to.empty() ? entry.path : moved_to; }
  Draft& ensure_draft() {
    if (!draft) draft = std::make_unique<Draft>();
    return *draft;
  }
};

/// The tree as the rules so far have left it. Paths are the planned ones.
class PlannedTree {
 public:
  using Paths = std::shared_ptr<const std::vector<std::string>>;

  /// Takes the listing's entries. `withheld` is sorted, and outlives this.
  PlannedTree(const tree::Tree& disk, tree::Listing& listing, const WithheldEdits& withheld);

  struct AsOnDisk {};
  /// The same files as `planned`, with nothing done to them.
  PlannedTree(const PlannedTree& planned, AsOnDisk /*unused*/);

  /// Adds the files that a listing of only the selected ones left out. Nothing has moved then.
  void list_whole_root(unsigned threads);
  /// False when PATHs narrow the run.
  bool covers_root() const { return covers_root_; }
  const std::vector<WithheldEdit>& withheld_in(const std::string& path) const;

  FileNotes& notes() { return notes_; }
  finder::Memo& memo() const { return memo_; }
  const tree::Tree& disk() const { return disk_; }
  /// The listed ones by their path on disk, then the others.
  std::vector<Item>& items() { return items_; }
  const std::vector<Item>& items() const { return items_; }

  /// The paths of the listed files, sorted.
  Paths files() const;
  /// Indexes into items().
  const std::vector<size_t>& symlinks() const { return symlinks_; }

  std::optional<size_t> find(std::string_view path) const;
  std::optional<size_t> find_on_disk(std::string_view path) const;
  size_t index_of(const Item& item) const { return static_cast<size_t>(&item - items_.data()); }
  tree::Kind kind(std::string_view path) const;

  /// Makes all the moves at once. Returns, for each, the items that it moved.
  std::vector<std::vector<size_t>> move(const std::vector<finder::Move>& moves);

  /// Throws Error when something is in the way.
  Item& create(const std::string& path, std::string bytes);

  /// The last call. To free a large tree takes a thirtieth of a run, so another thread does it.
  void discard();

 private:
  void add(Item item);
  void update_files() const;
  size_t item_for(tree::Entry entry);
  std::vector<size_t> items_at(const std::string& path);
  bool has_arrivals_under(std::string_view directory) const;
  bool keeps_something_on_disk(const std::string& directory) const;
  void note_emptied_directories();

  Overlay disk_;
  const WithheldEdits& withheld_;
  bool covers_root_;
  bool is_whole_;
  FileNotes notes_;
  std::vector<Item> items_;
  size_t listed_count_ = 0;
  std::vector<size_t> symlinks_;
  std::map<std::string, size_t, std::less<>> unlisted_;  ///< By path on disk.
  std::map<std::string, size_t, std::less<>> arrivals_;  ///< Moved and new items, by planned path.
  std::set<std::string, std::less<>> emptied_;
  mutable finder::Memo memo_;
  mutable std::shared_ptr<std::vector<std::string>> files_;
  mutable std::set<std::string> changed_paths_;  ///< Those that `files_` may be wrong about.
  /// What `files_` was before any had changed.
  mutable std::shared_ptr<std::vector<std::string>> files_on_disk_;
};

}  // namespace rewright::plan
