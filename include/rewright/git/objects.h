#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rewright/git/repository.h"
#include "rewright/os/scratch.h"

namespace rewright::git {

/// An object's name, in hex.
using Id = std::string;

enum class Mode : uint32_t {
  absent = 0,
  folder = 040000,
  file = 0100644,
  executable = 0100755,
  symlink = 0120000,
  submodule = 0160000,
};

/// What a tree has at one path.
struct Node {
  Mode mode = Mode::absent;
  Id id;

  bool exists() const { return mode != Mode::absent; }
  bool is_file() const { return mode == Mode::file || mode == Mode::executable; }
  bool operator==(const Node&) const = default;
};

/// New nodes by path. An absent one removes the path.
using Nodes = std::map<std::string, Node>;

/// One tree object. A subfolder's name ends in a slash, which makes git's order that of the names.
struct Folder {
  struct Item {
    std::string name;
    Node node;
  };
  std::vector<Item> items;

  /// By the name without a slash.
  Node find(std::string_view name) const;
};

struct Commit {
  Id id;
  Id tree;
  std::vector<Id> parents;
  std::string authorship;  ///< The header lines for author, committer and encoding.
  std::string message;

  /// The short id and the subject, for a message.
  std::string title() const;
};

/// Reads and writes a repository's objects, through a few git processes that stay open. It changes
/// no ref, index or file. Failures throw Error. Threads may share it.
class Objects {
 public:
  using Blob = std::shared_ptr<const std::string>;

  explicit Objects(const WorkTree& work_tree) : repository_(work_tree) {}

  const Repository& repository() const { return repository_; }
  const WorkTree& work_tree() const { return repository_.work_tree(); }

  /// Null when it is larger than `max_size`.
  Blob blob(const Id& id, size_t max_size = SIZE_MAX);
  /// It lives as long as this object.
  const Folder& folder(const Id& id);
  /// Makes folder() quick for all of a tree.
  void load_folders_below(const Id& tree);
  Commit commit(const Id& id);
  /// The empty path is the tree itself.
  Node find(const Id& tree, std::string_view path);
  /// What a tree has at each of the paths. A folder counts as absent.
  Nodes find_all(const Id& tree, const std::vector<std::string>& paths);
  /// What `to` has at each path where it differs from `from`, folders aside.
  Nodes differences(const Id& from, const Id& to) const;

  Id write_blob(std::string_view content);
  /// The cost follows the number of changes, not the size of the tree.
  Id write_tree(const Id& tree, const Nodes& changes);
  /// A commit that no ref reaches. It has the authorship and message of `model`, if there is one.
  Id write_commit(const Id& tree, const std::vector<Id>& parents, const Commit* model = nullptr);

 private:
  /// Empty when one is larger than `max_size`.
  std::vector<std::string> read(const std::vector<Id>& ids, std::string_view type,
                                size_t max_size = SIZE_MAX);
  Id write_object(std::string_view type, std::string_view content);
  Id ask_writer(const std::vector<std::string>& arguments, std::string_view request);
  /// Empty when nothing is left in it. `prefix_size` is that of its path and a slash.
  Id write_folder(const Id& old_id, Nodes::const_iterator begin, Nodes::const_iterator end,
                  size_t prefix_size);

  Repository repository_;
  std::mutex cache_mutex_;
  std::unordered_map<Id, Folder> folders_;
  std::unordered_map<Id, Blob> blobs_;
  size_t cached_bytes_ = 0;
  std::vector<std::unique_ptr<os::Process>> idle_readers_;
  std::mutex write_mutex_;
  std::optional<os::Scratch> scratch_;
  std::map<std::vector<std::string>, os::Process> writers_;  ///< By their arguments.
};

std::string short_id(const Id& id);
/// From the octal digits that git prints.
Mode mode_of(std::string_view digits);

}  // namespace rewright::git
