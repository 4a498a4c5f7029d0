#include "rewright/tree/stored_tree.h"

#include <algorithm>

#include "rewright/git/stored_attributes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "tree/disk_reader.h"
#include "tree/filter.h"

namespace rewright::tree {
namespace {

class BlobReader : public Reader {
 public:
  BlobReader(git::Objects& objects, const git::Id& tree, const std::string& prefix,
             const git::CleanFiles* clean_files)
      : objects_(objects), tree_(tree), prefix_(prefix), clean_files_(clean_files) {}

  Content read(const std::string& path, size_t max_size) override {
    return read_sieved(path, max_size, {});
  }

  Content read_sieved(const std::string& path, size_t max_size, const Sieve& sieve) override {
    const std::string from_top = prefix_ + path;
    const git::Node node = find(from_top);
    if (!node.is_file()) return {Status::missing};
    if (clean_files_ != nullptr && clean_files_->holds(from_top, node.id)) {
      if (const auto content = read_copy(from_top, max_size, sieve)) return *content;
    }
    blob_ = objects_.blob(node.id, max_size);
    return blob_ ? Content{Status::read, *blob_} : Content{Status::too_large};
  }

 private:
  git::Node find(std::string_view path) {
    if (!folder_ || parent_path(path) != folder_path_) {
      folder_path_ = parent_path(path);
      const git::Node node = objects_.find(tree_, folder_path_);
      folder_ = node.mode == git::Mode::folder ? &objects_.folder(node.id) : nullptr;
    }
    return folder_ != nullptr ? folder_->find(file_name(path)) : git::Node();
  }

  /// Nothing when the copy on the disk may not be the blob.
  std::optional<Content> read_copy(const std::string& path, size_t max_size, const Sieve& sieve) {
    if (!disk_) disk_ = disk_reader(objects_.work_tree().top);
    try {
      const Content content =
          sieve ? disk_->read_sieved(path, max_size, sieve) : disk_->read(path, max_size);
      // A checkout may have added carriage returns, to which no sieve is sensitive.
      const bool is_exact = content.status == Status::read && !is_one_of('\r', content.bytes);
      if (is_exact || content.status == Status::passed_over) return content;
    } catch (const Error&) {
      // The blob is there even if the file cannot be read.
    }
    return std::nullopt;
  }

  git::Objects& objects_;
  const git::Id& tree_;
  const std::string& prefix_;
  const git::CleanFiles* clean_files_;
  std::string folder_path_;
  const git::Folder* folder_ = nullptr;
  git::Objects::Blob blob_;
  std::unique_ptr<Reader> disk_;
};

/// Inside, as in Filter, a path is relative to the top unless its name says otherwise.
class StoredTree : public Tree {
 public:
  StoredTree(git::Objects& objects, git::Id tree, StoredSelection selection,
             StoredTreeOptions options)
      : objects_(objects),
        tree_(std::move(tree)),
        selection_(std::move(selection)),
        options_(std::move(options)),
        prefix_(selection_.root.empty() ? "" : selection_.root + '/'),
        paths_(selection_.paths.begin(), selection_.paths.end()),
        filter_({normalize_path("/top/" + prefix_), "/top"}, globs_, Filter::Git::ignored, nullptr),
        attributes_(objects, tree_) {
    for (const std::string& glob : selection_.globs) globs_.globs.add(glob);
    for (const std::string& glob : selection_.excludes) globs_.excludes.add(glob);
  }

  Listing list(Extent extent, unsigned /*threads*/) const override {
    Listing listing{.covers_root = paths_.contains(""), .is_whole = extent == Extent::whole_root};
    KnownRules known;
    const auto add = [&](const std::string& path, const git::Node& node) {
      if (!node.is_file() && node.mode != git::Mode::symlink) return;
      Entry entry = entry_for(path, node, known);
      if (entry.role != Entry::Role::selected && extent == Extent::selected) return;
      listing.entries.push_back(std::move(entry));
    };
    if (options_.only && extent == Extent::selected) {
      for (const std::string& path : *options_.only) add(path, find(path));
    } else {
      visit_below("", add);
    }
    return listing;
  }

  std::unique_ptr<Reader> reader() const override {
    return std::make_unique<BlobReader>(objects_, tree_, prefix_, options_.clean_files);
  }

  Kind kind(const std::string& path) const override {
    // Rules know a submodule as they do on the disk, by its .git.
    if (file_name(path) == ".git" && find(parent_path(path)).mode == git::Mode::submodule) {
      return Kind::file;
    }
    return kind_of(find(path));
  }

  bool is_executable(const std::string& path) const override {
    return find(path).mode == git::Mode::executable;
  }

  std::string link_target(const std::string& path) const override {
    return *objects_.blob(find(path).id);
  }

  std::vector<Entry> everything_under(const std::string& directory) const override {
    std::vector<Entry> entries;
    visit_below(directory, [&](const std::string& path, const git::Node& node) {
      entries.push_back(node.mode == git::Mode::submodule ? Entry{path + "/.git"}
                                                          : Entry{path, kind_of(node)});
    });
    return entries;
  }

  std::string_view root_name() const override { return selection_.root_name; }

  git::FileAttributes attributes(const std::string& path) const override {
    git::FileAttributes found = attributes_.of(prefix_ + path);
    found.filter.clear();  // A blob has been through it.
    return found;
  }

 private:
  using KnownRules = std::map<std::string, FolderRules, std::less<>>;
  using NodeVisitor = std::function<void(const std::string& path_from_root, const git::Node&)>;

  static Kind kind_of(const git::Node& node) {
    if (!node.exists()) return Kind::missing;
    if (node.is_file()) return Kind::file;
    return node.mode == git::Mode::symlink ? Kind::symlink : Kind::directory;
  }

  git::Node find(std::string_view path_from_root) const {
    return objects_.find(tree_, filter_.from_top(path_from_root));
  }

  /// All but the folders, in the order of their paths.
  void visit_below(const std::string& path_from_root, const NodeVisitor& visit) const {
    std::vector<std::pair<std::string, git::Node>> waiting = {
        {path_from_root.empty() ? "" : path_from_root + '/', find(path_from_root)}};
    if (waiting[0].second.mode == git::Mode::submodule)
      return visit(path_from_root, waiting[0].second);
    if (waiting[0].second.mode != git::Mode::folder) return;
    objects_.load_folders_below(waiting[0].second.id);
    while (!waiting.empty()) {
      const auto [path, node] = std::move(waiting.back());
      waiting.pop_back();
      if (node.mode != git::Mode::folder) {
        visit(path, node);
        continue;
      }
      const std::vector<git::Folder::Item>& items = objects_.folder(node.id).items;
      for (size_t left = items.size(); left > 0; --left) {
        waiting.emplace_back(path + items[left - 1].name, items[left - 1].node);
      }
    }
  }

  // The length of a path bounds the depth.
  const FolderRules& rules_of(std::string_view folder, KnownRules& known) const {
    if (const auto found = known.find(folder); found != known.end()) return found->second;
    FolderRules rules;
    if (!folder.empty()) rules = filter_.descend(rules_of(parent_path(folder), known), folder);
    rules.is_excluded |= is_version_control_name(file_name(folder));
    const git::Node file = objects_.find(tree_, join_path(folder, own_ignore_name));
    if (selection_.use_ignore_files && file.is_file()) {
      GlobList patterns;
      patterns.add_lines(*objects_.blob(file.id));
      rules.own_ignores.push(std::move(patterns), folder);
    }
    return known.emplace(folder, std::move(rules)).first->second;
  }

  bool is_within_paths(std::string_view path_from_root) const {
    for (; !paths_.contains(path_from_root); path_from_root = parent_path(path_from_root)) {
      if (path_from_root.empty()) return false;
    }
    return true;
  }

  Entry entry_for(const std::string& path_from_root, const git::Node& node,
                  KnownRules& known) const {
    Entry entry{path_from_root, kind_of(node), Entry::Role::outside,
                paths_.contains(path_from_root),
                std::ranges::count(selection_.in_use, path_from_root) > 0};
    if (!is_within_paths(path_from_root) || entry.is_in_use ||
        (options_.only && !options_.only->contains(path_from_root))) {
      return entry;
    }
    const std::string path = prefix_ + path_from_root;
    entry.role = filter_.selects(rules_of(parent_path(path), known), path) ? Entry::Role::selected
                                                                           : Entry::Role::excluded;
    return entry;
  }

  git::Objects& objects_;
  git::Id tree_;
  StoredSelection selection_;
  StoredTreeOptions options_;
  std::string prefix_;
  PathSet paths_;
  Selection globs_;
  Filter filter_;  ///< Asked only what it can answer without the disk.
  mutable git::StoredAttributes attributes_;
};

}  // namespace

std::unique_ptr<Tree> stored_tree(git::Objects& objects, const git::Id& tree,
                                  StoredSelection selection, StoredTreeOptions options) {
  return std::make_unique<StoredTree>(objects, tree, std::move(selection), std::move(options));
}

}  // namespace rewright::tree
