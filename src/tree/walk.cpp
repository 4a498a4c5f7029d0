#include "tree/walk.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>

#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/tree/parallel.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

/// Each folder is sorted by the thread that reads it, so the whole only has to be strung together.
struct WalkedFolder {
  struct Item {
    Entry entry;
    std::unique_ptr<WalkedFolder> folder;  ///< Set in place of `entry`.
    bool needs_tracking = false;           ///< Git ignores it, so it counts only if it is tracked.
  };

  std::string path;
  FolderRules rules;
  bool is_start = false;  ///< It was asked for, and its rules are complete.
  std::vector<Item> items;
  std::exception_ptr failure;
};

/// The folders that wait to be read.
class FolderQueue {
 public:
  /// Ignored folders go last, which gives git time to say what it tracks.
  void add(WalkedFolder& folder) {
    const std::lock_guard lock(mutex_);
    waiting_.insert(folder.rules.is_git_ignored ? waiting_.begin() : waiting_.end(), &folder);
    ++unfinished_;
    changed_.notify_one();
  }

  /// Null once every folder is finished.
  WalkedFolder* take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty() || unfinished_ == 0; });
    if (waiting_.empty()) return nullptr;
    WalkedFolder* folder = waiting_.back();
    waiting_.pop_back();
    return folder;
  }

  void finish_one() {
    const std::lock_guard lock(mutex_);
    if (--unfinished_ == 0) changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<WalkedFolder*> waiting_;
  size_t unfinished_ = 0;
};

class Walk {
 public:
  Walk(Filter& filter, Tree::Extent extent)
      : filter_(filter), wants_excluded_(extent == Tree::Extent::whole_root) {}

  Listing run(const std::vector<std::string>& folders, unsigned threads) {
    std::deque<WalkedFolder> starts;
    for (const std::string& folder : folders) {
      WalkedFolder& start = starts.emplace_back();
      start.path = filter_.from_top(folder);
      start.is_start = true;
      try {
        start.rules = filter_.rules_of(start.path);
        if (!start.rules.is_excluded || takes_excluded()) queue_.add(start);
      } catch (const Error&) {
        start.failure = std::current_exception();
      }
    }
    parallel_for(threads, threads, [&](size_t /*index*/, unsigned /*worker*/) { work(); });

    listing_.entries.reserve(file_count_);
    for (WalkedFolder& start : starts) {
      const size_t before = listing_.entries.size();
      collect(start);
      if (start.rules.is_excluded) listing_.excluded_paths.push_back(shown(start));
      if (start.rules.is_git_ignored && !start.rules.is_excluded &&
          listing_.entries.size() == before) {
        skip(start, "git ignores this folder; --no-ignore takes it");
      }
    }
    listing_.is_whole = !left_out_any_;
    return std::move(listing_);
  }

 private:
  void work() {
    while (WalkedFolder* folder = queue_.take()) {
      try {
        read(*folder);
      } catch (...) {
        folder->failure = std::current_exception();
      }
      queue_.finish_one();
    }
  }

  void read(WalkedFolder& folder) {
    if (folder.rules.is_git_ignored && !folder.rules.is_tracked(folder.path, true)) return;
    auto items = read_folder(filter_.absolute(folder.path));
    if (!items) {
      if (was_missing()) return;
      const std::string cause = last_system_error();
      fail("cannot read the folder {}: {}; make it readable, or leave it out with --exclude",
           shown(folder), cause);
    }
    if (!folder.is_start) {
      if (filter_.is_foreign(folder.path, *items)) return;
      for (const FolderItem& item : *items) {
        filter_.read_if_settings_file(folder.rules, folder.path, item.name);
      }
    }

    // With its slash, a folder's name sorts where the paths below it do.
    std::erase_if(*items, [](const auto& item) {
      return is_version_control_name(item.name) || is_temporary_name(item.name);
    });
    for (FolderItem& item : *items) {
      if (item.kind == Kind::directory) item.name += '/';
    }
    std::sort(items->begin(), items->end(),
              [](const FolderItem& a, const FolderItem& b) { return a.name < b.name; });

    const std::string prefix = folder.path.empty() ? "" : folder.path + "/";
    folder.items.reserve(items->size());
    for (const FolderItem& item : *items) {
      std::string path;
      path.reserve(prefix.size() + item.name.size());
      path.append(prefix).append(item.name);
      if (item.kind == Kind::directory) {
        path.pop_back();
        add_folder(folder, std::move(path));
      } else if (item.kind == Kind::file || item.kind == Kind::symlink) {
        add_file(folder, std::move(path), item.kind);
      }
    }
    file_count_ += folder.items.size();
  }

  void add_folder(WalkedFolder& parent, std::string path) {
    FolderRules rules = filter_.descend(parent.rules, path);
    if (rules.is_excluded && !takes_excluded()) return;
    if (rules.is_git_ignored && !may_be_tracked(rules)) return;
    auto folder = std::make_unique<WalkedFolder>();
    folder->path = std::move(path);
    folder->rules = std::move(rules);
    parent.items.push_back({.folder = std::move(folder)});
    queue_.add(*parent.items.back().folder);
  }

  void add_file(WalkedFolder& parent, std::string path, Kind kind) {
    const bool is_selected = filter_.selects(parent.rules, path);
    if (!is_selected && !takes_excluded()) return;
    const bool is_ignored = parent.rules.git_ignores_file(path);
    if (is_ignored && !may_be_tracked(parent.rules)) return;
    const auto role = is_selected ? Entry::Role::selected : Entry::Role::excluded;
    parent.items.push_back({{std::move(path), kind, role}, nullptr, is_ignored});
  }

  /// Asked about each excluded path that the walk meets.
  bool takes_excluded() {
    if (!wants_excluded_ && !left_out_any_) left_out_any_ = true;
    return wants_excluded_;
  }

  static bool may_be_tracked(const FolderRules& rules) {
    if (rules.repository) rules.repository->prefetch();
    return rules.repository != nullptr;
  }

  // The system's limit on a path's length bounds the depth.
  void collect(WalkedFolder& folder) {
    try {
      if (folder.failure) std::rethrow_exception(folder.failure);
    } catch (const Error& error) {
      if (folder.rules.is_excluded) {
        skip(folder, "this excluded folder cannot be read");
      } else {
        listing_.errors.emplace_back(error.what());
      }
    }
    for (WalkedFolder::Item& item : folder.items) {
      if (item.folder) {
        collect(*item.folder);
      } else if (!item.needs_tracking || folder.rules.is_tracked(item.entry.path, false)) {
        item.entry.path = filter_.from_root(std::move(item.entry.path));
        listing_.entries.push_back(std::move(item.entry));
      }
    }
  }

  std::string shown(const WalkedFolder& folder) const {
    const std::string path = filter_.from_root(folder.path);
    return path.empty() ? "." : path;
  }

  void skip(const WalkedFolder& folder, std::string reason) {
    listing_.skipped.push_back({shown(folder), std::move(reason)});
  }

  Filter& filter_;
  bool wants_excluded_;
  FolderQueue queue_;
  std::atomic<size_t> file_count_ = 0;
  std::atomic<bool> left_out_any_ = false;
  Listing listing_;
};

}  // namespace

Listing walk(Filter& filter, const std::vector<std::string>& folders, Tree::Extent extent,
             unsigned threads) {
  if (folders.empty()) return {};
  return Walk(filter, extent).run(folders, std::max(threads, 1U));
}

}  // namespace rewright::tree
