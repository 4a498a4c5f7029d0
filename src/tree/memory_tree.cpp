#include "rewright/tree/tree.h"

namespace rewright::tree {
namespace {

using MemoryFiles = std::map<std::string, std::string>;

class MemoryReader : public Reader {
 public:
  explicit MemoryReader(const MemoryFiles& files) : files_(files) {}

  Content read(const std::string& path, size_t max_size) override {
    const auto file = files_.find(path);
    if (file == files_.end()) return {Status::missing};
    if (file->second.size() > max_size) return {Status::too_large};
    return {Status::read, file->second};
  }

 private:
  const MemoryFiles& files_;
};

class MemoryTree : public Tree {
 public:
  explicit MemoryTree(MemoryFiles files) : files_(std::move(files)) {}

  Listing list(Extent /*extent*/, unsigned /*threads*/) const override {
    Listing listing{.entries = everything_under("")};
    for (Entry& entry : listing.entries) entry.named = true;
    return listing;
  }

  std::unique_ptr<Reader> reader() const override { return std::make_unique<MemoryReader>(files_); }

  Kind kind(const std::string& path) const override {
    if (files_.contains(path)) return Kind::file;
    const auto below = files_.lower_bound(path + "/");
    const bool holds_files = below != files_.end() && below->first.starts_with(path + "/");
    return holds_files || path.empty() ? Kind::directory : Kind::missing;
  }

  bool is_executable(const std::string& /*path*/) const override { return false; }
  std::string link_target(const std::string& /*path*/) const override { return {}; }

  std::vector<Entry> everything_under(const std::string& directory) const override {
    const std::string prefix = directory.empty() ? "" : directory + "/";
    std::vector<Entry> entries;
    for (auto file = files_.lower_bound(prefix);
         file != files_.end() && file->first.starts_with(prefix); ++file) {
      entries.push_back({file->first});
    }
    return entries;
  }

  std::string_view root_name() const override { return {}; }

 private:
  MemoryFiles files_;
};

}  // namespace

std::unique_ptr<Tree> memory_tree(std::map<std::string, std::string> files) {
  return std::make_unique<MemoryTree>(std::move(files));
}

}  // namespace rewright::tree
