#include <cassert>

#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"
#include "rewright/tree/stored_tree.h"
#include "tree/filter.h"

namespace rewright::tree {
namespace {

class TrackedTree : public Tree {
 public:
  TrackedTree(std::unique_ptr<Tree> disk, std::string prefix)
      : disk_(std::move(disk)), prefix_(std::move(prefix)) {
    assert(disk_->checkout() != nullptr);
    repository().prefetch();
  }

  Listing list(Extent extent, unsigned threads) const override {
    Listing listing = disk_->list(extent, threads);
    for (const Entry& entry : listing.entries) {
      if (is_tracked(entry.path)) continue;
      if (entry.named) listing.skipped.push_back({entry.path, "git does not track it"});
      if (file_name(entry.path) != own_ignore_name) continue;
      listing.notices.push_back(entry.path + " is not tracked, so it will not hold for `verify`");
    }
    std::erase_if(listing.entries, [&](const Entry& entry) { return !is_tracked(entry.path); });
    return listing;
  }

  std::unique_ptr<Reader> reader() const override { return disk_->reader(); }

  Kind kind(const std::string& path) const override {
    const bool is_known =
        path.empty() || is_tracked(path) || repository().tracks_any_below(prefix_ + path);
    return is_known ? disk_->kind(path) : Kind::missing;
  }

  bool is_executable(const std::string& path) const override { return disk_->is_executable(path); }

  std::string link_target(const std::string& path) const override {
    return disk_->link_target(path);
  }

  std::vector<Entry> everything_under(const std::string& directory) const override {
    std::vector<Entry> entries = disk_->everything_under(directory);
    std::erase_if(entries, [&](const Entry& entry) { return !is_tracked(entry.path); });
    return entries;
  }

  std::string_view root_name() const override { return disk_->root_name(); }
  const Checkout* checkout() const override { return disk_->checkout(); }

 private:
  const git::Repository& repository() const { return *disk_->checkout()->repository(); }
  bool is_tracked(const std::string& path) const { return repository().tracks(prefix_ + path); }

  std::unique_ptr<Tree> disk_;
  std::string prefix_;
};

}  // namespace

std::unique_ptr<Tree> tracked_tree(std::unique_ptr<Tree> disk, std::string prefix) {
  return std::make_unique<TrackedTree>(std::move(disk), std::move(prefix));
}

}  // namespace rewright::tree
