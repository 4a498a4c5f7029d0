#include "plan/planned_tree.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::plan {
namespace {

std::string_view path_on_disk(const Item& item) { return item.entry.path; }

/// Git records where a submodule or a work tree lies, and no patch can move what is in `.git`.
void refuse_repository(const std::string& source, const std::string& path) {
  const size_t git = (path + '/').find("/.git/");
  if (git == std::string::npos) return;
  fail(
      "cannot move {}: {} is a repository of its own; move that out first, with git mv if it is "
      "a submodule",
      source, path.substr(0, git));
}

}  // namespace

PlannedTree::PlannedTree(const tree::Tree& disk, tree::Listing& listing,
                         const WithheldEdits& withheld)
    : disk_(disk),
      withheld_(withheld),
      covers_root_(listing.covers_root),
      is_whole_(listing.is_whole),
      listed_count_(listing.entries.size()) {
  items_.reserve(listing.entries.size());
  for (tree::Entry& entry : std::exchange(listing.entries, {})) add({std::move(entry)});
}

void PlannedTree::add(Item item) {
  if (item.entry.kind == tree::Kind::symlink) symlinks_.push_back(items_.size());
  items_.push_back(std::move(item));
}

void PlannedTree::list_whole_root(unsigned threads) {
  const auto absent =
      disk_.checkout() != nullptr ? disk_.checkout()->absent_file_in("") : std::nullopt;
  if (absent) notes_.add(FileNotes::Note::absent, *absent);
  if (std::exchange(is_whole_, true)) return;
  assert(arrivals_.empty());
  for (tree::Entry& entry : disk_.list(tree::Tree::Extent::whole_root, threads).entries) {
    if (!find_on_disk(entry.path)) items_.push_back({std::move(entry)});
  }
  std::inplace_merge(items_.begin(), items_.begin() + static_cast<ptrdiff_t>(listed_count_),
                     items_.end(),
                     [](const Item& a, const Item& b) { return a.entry.path < b.entry.path; });
  listed_count_ = items_.size();
  symlinks_.clear();
  for (const Item& item : items_) {
    if (item.entry.kind == tree::Kind::symlink) symlinks_.push_back(index_of(item));
  }
  files_ = files_on_disk_ = nullptr;
}

PlannedTree::PlannedTree(const PlannedTree& planned, AsOnDisk /*unused*/)
    : disk_(planned.disk_.below()),
      withheld_(planned.withheld_),
      covers_root_(planned.covers_root_),
      is_whole_(planned.is_whole_),
      listed_count_(planned.listed_count_),
      files_(planned.files_on_disk_) {
  items_.reserve(listed_count_);
  for (size_t index = 0; index < listed_count_; ++index) add({planned.items_[index].entry});
}

PlannedTree::Paths PlannedTree::files() const {
  if (!files_) {
    files_ = files_on_disk_ = std::make_shared<std::vector<std::string>>();
    files_->reserve(listed_count_);
    for (const Item& item : std::span(items_).first(listed_count_)) {
      if (item.is_listed_file()) files_->push_back(item.entry.path);
    }
  }
  if (!changed_paths_.empty()) update_files();
  return files_;
}

/// To copy all paths for each move would take as long as the move, so it is done only while
/// someone holds the old ones.
void PlannedTree::update_files() const {
  if (files_.use_count() > 1) files_ = std::make_shared<std::vector<std::string>>(*files_);
  std::vector<std::string> paths;
  paths.reserve(files_->size() + changed_paths_.size());
  auto old = files_->begin();
  for (const std::string& path : std::exchange(changed_paths_, {})) {
    const auto [place, after] = std::equal_range(old, files_->end(), path);
    std::move(std::exchange(old, after), place, std::back_inserter(paths));
    const std::optional<size_t> index = find(path);
    if (index && items_[*index].is_listed_file()) paths.push_back(path);
  }
  std::move(old, files_->end(), std::back_inserter(paths));
  *files_ = std::move(paths);
}

const std::vector<WithheldEdit>& PlannedTree::withheld_in(const std::string& path) const {
  static const std::vector<WithheldEdit> none;
  const auto found = withheld_.find(path);
  return found == withheld_.end() ? none : found->second;
}

std::optional<size_t> PlannedTree::find_on_disk(std::string_view path) const {
  const auto listed_end = items_.begin() + static_cast<ptrdiff_t>(listed_count_);
  const auto listed = std::ranges::lower_bound(items_.begin(), listed_end, path, {}, path_on_disk);
  if (listed != listed_end && listed->entry.path == path) return listed - items_.begin();
  const auto unlisted = unlisted_.find(path);
  return unlisted == unlisted_.end() ? std::nullopt : std::optional(unlisted->second);
}

std::optional<size_t> PlannedTree::find(std::string_view path) const {
  if (const auto moved = arrivals_.find(path); moved != arrivals_.end()) return moved->second;
  const std::optional<size_t> index = find_on_disk(path);
  return index && items_[*index].moved_to.empty() ? index : std::nullopt;
}

bool PlannedTree::has_arrivals_under(std::string_view directory) const {
  const std::string prefix = std::string(directory) + '/';
  const auto next = arrivals_.lower_bound(prefix);
  return next != arrivals_.end() && next->first.starts_with(prefix);
}

tree::Kind PlannedTree::kind(std::string_view path) const {
  if (path.empty() || has_arrivals_under(path)) return tree::Kind::directory;
  if (const std::optional<size_t> index = find(path)) return items_[*index].entry.kind;
  if (find_on_disk(path) || emptied_.contains(path)) return tree::Kind::missing;
  return disk_.kind(std::string(path));
}

size_t PlannedTree::item_for(tree::Entry entry) {
  if (const std::optional<size_t> index = find_on_disk(entry.path)) return *index;
  unlisted_[entry.path] = items_.size();
  entry.role = tree::Entry::Role::outside;
  add({.entry = std::move(entry), .is_listed = false});
  return items_.size() - 1;
}

std::vector<size_t> PlannedTree::items_at(const std::string& path) {
  std::vector<tree::Entry> on_disk;
  const tree::Kind disk_kind = disk_.kind(path);
  if (disk_kind == tree::Kind::directory) on_disk = disk_.everything_under(path);
  if (on_disk.empty() && disk_kind != tree::Kind::missing) on_disk.push_back({path, disk_kind});

  std::vector<size_t> found;
  for (tree::Entry& entry : on_disk) {
    refuse_repository(path, entry.path);
    if (entry.kind == tree::Kind::other) {
      fail("cannot move {}: {} is a FIFO, a socket or a device; remove it first", path, entry.path);
    }
    const size_t index = item_for(std::move(entry));
    if (items_[index].moved_to.empty()) found.push_back(index);
  }
  for (auto moved = arrivals_.lower_bound(path);
       moved != arrivals_.end() && moved->first.starts_with(path); ++moved) {
    if (is_within(moved->first, path)) found.push_back(moved->second);
  }
  return found;
}

std::vector<std::vector<size_t>> PlannedTree::move(const std::vector<finder::Move>& moves) {
  // Where sources nest, the longest decides.
  std::map<size_t, size_t> mover_of;
  for (size_t number = 0; number < moves.size(); ++number) {
    for (const size_t index : items_at(moves[number].from)) {
      size_t& mover = mover_of.try_emplace(index, number).first->second;
      if (moves[number].from.size() > moves[mover].from.size()) mover = number;
    }
  }
  // A rule has checked the files that it sees, but a folder that is merged may hold ignored ones.
  std::set<std::string> taken;
  for (const auto& [index, number] : mover_of) {
    const finder::Move& move = moves[number];
    const std::string& from = items_[index].path();
    if (from == move.from || !move.merges) continue;
    const std::string to = move.to + from.substr(move.from.size());
    const std::optional<size_t> occupant = find(to);
    const bool is_free = occupant ? mover_of.contains(*occupant)
                                  : kind(to) == tree::Kind::missing ||
                                        (kind(to) == tree::Kind::directory &&
                                         items_[index].entry.kind == tree::Kind::directory);
    if (!taken.insert(to).second || !is_free)
      fail("cannot move {} to {}, which already exists; remove one of the two first", from, to);
  }
  for (const auto& [index, number] : mover_of) {
    changed_paths_.insert(items_[index].path());
    arrivals_.erase(items_[index].path());
  }

  std::vector<std::vector<size_t>> moved(moves.size());
  for (const auto& [index, number] : mover_of) {
    Item& item = items_[index];
    item.moved_to = moves[number].to + item.path().substr(moves[number].from.size());
    if (item.moved_to == item.entry.path) item.moved_to.clear();
    if (item.is_new || !item.moved_to.empty()) arrivals_[item.path()] = index;
    changed_paths_.insert(item.path());
    moved[number].push_back(index);
  }
  if (!moves.empty()) note_emptied_directories();
  return moved;
}

Item& PlannedTree::create(const std::string& path, std::string bytes) {
  if (kind(path) != tree::Kind::missing) fail("cannot create {}, which exists", path);
  if (find_on_disk(path) || disk_.kind(path) != tree::Kind::missing) {
    fail("cannot create {}, which an earlier rule moves away; apply that rule first", path);
  }
  for (std::string_view above = parent_path(path); !above.empty(); above = parent_path(above)) {
    if (kind(above) != tree::Kind::missing && kind(above) != tree::Kind::directory)
      fail("cannot create {}: {} is not a directory; choose another place", path, above);
    if (kind(join_path(above, ".git")) != tree::Kind::missing)
      fail("cannot create {}: {} is a repository of its own; choose another place", path, above);
  }
  disk_.add(path, std::move(bytes));
  changed_paths_.insert(path);
  unlisted_[path] = arrivals_[path] = items_.size();
  return items_.emplace_back(Item{.entry = {path}, .is_new = true});
}

void PlannedTree::discard() {
  constexpr size_t large = 10'000;
  if (items_.size() < large) return;
  try {
    std::thread([all =
                     std::tuple(std::move(items_), std::move(files_), std::move(files_on_disk_))] {
    }).detach();
  } catch (const std::system_error&) {
    // Without a thread they have been freed on this one.
  }
}

bool PlannedTree::keeps_something_on_disk(const std::string& directory) const {
  // The listing answers for most directories, without a look at the disk.
  const std::string prefix = directory + '/';
  const auto listed_end = items_.begin() + static_cast<ptrdiff_t>(listed_count_);
  for (auto item = std::ranges::lower_bound(items_.begin(), listed_end, prefix, {}, path_on_disk);
       item != listed_end && item->entry.path.starts_with(prefix); ++item) {
    if (item->moved_to.empty()) return true;
  }
  return std::ranges::any_of(disk_.everything_under(directory), [&](const tree::Entry& entry) {
    const std::optional<size_t> index = find_on_disk(entry.path);
    return !index || items_[*index].moved_to.empty();
  });
}

void PlannedTree::note_emptied_directories() {
  std::set<std::string> left;
  for (const auto& [path, index] : arrivals_) {
    if (items_[index].is_new) continue;
    std::string_view directory = parent_path(items_[index].entry.path);
    while (!directory.empty() && left.emplace(directory).second) directory = parent_path(directory);
  }
  emptied_.clear();
  for (const std::string& directory : left) {
    if (!keeps_something_on_disk(directory)) emptied_.insert(directory);
  }
}

}  // namespace rewright::plan
