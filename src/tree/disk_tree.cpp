#include "rewright/tree/disk_tree.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <iterator>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"
#include "tree/disk_reader.h"
#include "tree/filter.h"
#include "tree/named_path.h"
#include "tree/system.h"
#include "tree/walk.h"

namespace rewright::tree {
namespace {

constexpr auto by_path = [](const auto& a, const auto& b) { return a.path < b.path; };

/// Of several with one path, the first stays.
template <typename Item>
void sort_and_drop_repeats(std::vector<Item>& items) {
  if (!std::is_sorted(items.begin(), items.end(), by_path)) {
    std::stable_sort(items.begin(), items.end(), by_path);
  }
  const auto same_path = [](const Item& a, const Item& b) { return a.path == b.path; };
  items.erase(std::unique(items.begin(), items.end(), same_path), items.end());
}

/// Adds those of `more` whose paths are new. Both are sorted.
void add_new_entries(std::vector<Entry>& entries, std::vector<Entry> more) {
  if (entries.empty()) std::swap(entries, more);
  if (more.empty()) return;
  const auto middle = entries.insert(entries.end(), std::make_move_iterator(more.begin()),
                                     std::make_move_iterator(more.end()));
  std::inplace_merge(entries.begin(), middle, entries.end(), by_path);
  sort_and_drop_repeats(entries);
}

class DiskTree : public Tree {
 public:
  DiskTree(Root root, Selection selection)
      : root_(std::move(root)), selection_(std::move(selection)) {
    const std::vector<NamedPath> located = locate(selection_.paths);
    for (size_t i = 0; i < located.size(); ++i) {
      if (!is_within(located[i].place, root_.path)) {
        fail("{} lies outside the root, {}; choose a --root that holds it", selection_.paths[i],
             root_.path);
      }
      take(located[i]);
    }
    if (root_.work_tree.empty()) return;
    if (auto work_tree = git::work_tree_at(root_.work_tree)) {
      checkout_.emplace(std::move(*work_tree), root_.diff_prefix());
    }
  }

  Listing list(Extent extent, unsigned threads) const override {
    Filter filter(root_, selection_, Filter::Git::heeded, repository());
    Listing listing = walk(filter, {folders_.begin(), folders_.end()}, extent, threads);
    if (folders_.size() > 1) sort_and_drop_repeats(listing.entries);
    listing.covers_root = folders_.contains("");
    if (extent == Extent::selected && !listing.covers_root) listing.is_whole = false;

    std::vector<Entry> walked = std::exchange(listing.entries, {});
    add_named_files(listing, extent);
    add_new_entries(listing.entries, std::move(walked));
    if (extent == Extent::whole_root && !listing.covers_root) {
      Listing rest = walk(filter, {""}, extent, threads);
      for (Entry& entry : rest.entries) entry.role = Entry::Role::outside;
      add_new_entries(listing.entries, std::move(rest.entries));
      listing.errors.insert(listing.errors.end(), rest.errors.begin(), rest.errors.end());
    }

    // A transform names the old paths on purpose, so not even a move's findings concern it.
    for (const std::string& file : filter.in_use()) {
      const auto entry =
          std::ranges::lower_bound(listing.entries, filter.from_root(file), {}, &Entry::path);
      if (entry != listing.entries.end() && filter.from_top(entry->path) == file) {
        entry->role = Entry::Role::outside;
        entry->is_in_use = true;
      }
    }

    listing.skipped.insert(listing.skipped.end(), skipped_.begin(), skipped_.end());
    sort_and_drop_repeats(listing.skipped);
    const std::set<std::string> errors(listing.errors.begin(), listing.errors.end());
    listing.errors.assign(errors.begin(), errors.end());
    if (checkout_) listing.notices = notices_from(*checkout_);
    return listing;
  }

  std::unique_ptr<Reader> reader() const override {
    std::unique_ptr<Reader> disk = disk_reader(root_.path);
    return checkout_ && checkout_->may_convert() ? checkout_->converting(std::move(disk))
                                                 : std::move(disk);
  }

  Kind kind(const std::string& path) const override { return kind_at(absolute(path)); }

  bool is_executable(const std::string& path) const override {
    struct stat status {};
    return lstat(absolute(path).c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           (status.st_mode & S_IXUSR) != 0;
  }

  std::string link_target(const std::string& path) const override {
    std::string target(PATH_MAX, '\0');
    const ssize_t size = readlink(absolute(path).c_str(), target.data(), target.size());
    if (size < 0) fail("cannot read the symlink {}: {}", path, last_system_error());
    return target.substr(0, static_cast<size_t>(size));
  }

  std::vector<Entry> everything_under(const std::string& directory) const override {
    std::vector<Entry> entries;
    for (std::vector<std::string> waiting = {directory}; !waiting.empty();) {
      const std::string folder = std::move(waiting.back());
      waiting.pop_back();
      const auto items = read_folder(absolute(folder));
      if (!items && was_missing()) continue;
      if (!items) fail("cannot read the folder {}: {}", folder, last_system_error());
      if (items->empty() && folder != directory) entries.push_back({folder, Kind::directory});
      for (const FolderItem& item : *items) {
        std::string path = join_path(folder, item.name);
        if (item.kind == Kind::directory) {
          waiting.push_back(std::move(path));
        } else if (item.kind != Kind::missing) {
          entries.push_back({std::move(path), item.kind});
        }
      }
    }
    std::sort(entries.begin(), entries.end(), by_path);
    return entries;
  }

  std::string_view root_name() const override { return file_name(root_.path); }
  const Checkout* checkout() const override { return checkout_ ? &*checkout_ : nullptr; }

 private:
  std::shared_ptr<const git::Repository> repository() const {
    return checkout_ ? checkout_->repository() : nullptr;
  }

  std::vector<std::string> notices_from(const Checkout& checkout) const {
    if (const std::string refusal = checkout.repository()->refusal(); !refusal.empty()) {
      return {
          fmt::format("git gives no answer here ({}), so its attributes and its index are not "
                      "heeded, and tracked files that it ignores are not read",
                      refusal)};
    }
    for (const std::string& folder : folders_) {
      if (const std::optional<std::string> file = checkout.absent_file_in(folder)) {
        return {"files that this sparse checkout lacks are not read, such as " + *file};
      }
    }
    return {};
  }

  std::string absolute(const std::string& path) const { return join_path(root_.path, path); }

  /// Files a PATH under folders, files or skipped.
  void take(NamedPath named) {
    const std::string as_named = relative_path(named.place, root_.path);
    const auto skip = [&](const char* reason) { skipped_.push_back({as_named, reason}); };
    if (named.kind == Kind::symlink) {
      const auto target = real_path(named.place);
      if (!target) return skip("a symlink that leads nowhere");
      if (!is_within(*target, root_.path)) return skip("a symlink that leads out of the root");
      named = {*target, kind_at(*target)};
    }

    const std::string path = relative_path(named.place, root_.path);
    const std::string from_top = root_.diff_prefix() + path;
    const std::vector<std::string_view> names = split(from_top, '/');
    if (std::any_of(names.begin(), names.end(), is_version_control_name)) {
      skip("it belongs to version control");
    } else if (is_temporary_name(names.back())) {
      skip("it is a temporary file of a run that was interrupted");
    } else if (named.kind == Kind::directory) {
      folders_.insert(path);
    } else if (named.kind == Kind::file) {
      files_.insert(path);
    } else {
      skip("not a regular file");
    }
  }

  void add_named_files(Listing& listing, Extent extent) const {
    if (files_.empty()) return;
    Filter filter(root_, selection_, Filter::Git::ignored, repository());
    for (const std::string& file : files_) {
      try {
        const std::string path = filter.from_top(file);
        if (filter.selects(filter.rules_of(parent_path(path)), path)) {
          listing.entries.push_back({file, Kind::file, Entry::Role::selected, true});
          continue;
        }
        if (!filter.in_use().contains(path)) listing.excluded_paths.push_back(file);
        if (extent == Extent::whole_root) {
          listing.entries.push_back({file, Kind::file, Entry::Role::excluded, true});
        } else {
          listing.is_whole = false;
        }
      } catch (const Error& error) {
        listing.errors.emplace_back(error.what());
      }
    }
  }

  Root root_;
  Selection selection_;
  std::optional<Checkout> checkout_;
  std::set<std::string> folders_;
  std::set<std::string> files_;
  std::vector<Skipped> skipped_;
};

}  // namespace

std::unique_ptr<Tree> disk_tree(const Root& root, Selection selection) {
  return std::make_unique<DiskTree>(root, std::move(selection));
}

}  // namespace rewright::tree
