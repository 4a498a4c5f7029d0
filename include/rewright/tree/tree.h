#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::git {
struct FileAttributes;
}

namespace rewright::tree {

enum class Kind : uint8_t { missing, file, directory, symlink, other };

/// A regular file or a symlink that the walk found.
struct Entry {
  enum class Role : uint8_t {
    selected,  ///< The run may edit it.
    excluded,  ///< Within PATHs, but kept out by a glob or .rewrightignore.
    outside,   ///< Not within PATHs, or in use by the run.
  };

  std::string path;
  Kind kind = Kind::file;
  Role role = Role::selected;
  bool named = false;      ///< It was itself a PATH.
  bool is_in_use = false;  ///< As the run's transform is, which names old things on purpose.
};

/// A path that a run passed over, and why.
struct Skipped {
  std::string path;
  std::string reason;
};

struct Listing {
  std::vector<Entry> entries;               ///< Sorted by path, each once.
  std::vector<Skipped> skipped;             ///< PATHs that cannot be edited, such as a FIFO.
  std::vector<std::string> errors;          ///< Folders and ignore files that could not be read.
  std::vector<std::string> excluded_paths;  ///< PATHs that a glob or .rewrightignore keeps out.
  std::vector<std::string> notices;  ///< Why files may be missing, such as a sparse checkout.
  bool covers_root = true;           ///< False when PATHs are narrower than the root.
  /// True when it leaves out nothing that a `whole_root` listing has, which saves a second walk.
  bool is_whole = true;
};

/// Reads files into one reused buffer, for one thread.
class Reader {
 public:
  /// `misencoded` is a file that is not in the working-tree-encoding that git has for it.
  enum class Status : uint8_t { read, missing, too_large, passed_over, misencoded };
  struct Content {
    Status status = Status::read;
    std::string_view bytes;  ///< Good until the next read.
  };

  virtual ~Reader() = default;
  /// Reads a regular file; anything else counts as missing. Throws Error when it cannot.
  virtual Content read(const std::string& path, size_t max_size) = 0;

  enum class Interest : uint8_t { none_so_far, none, whole_file };
  using Sieve = std::function<Interest(std::string_view piece, bool is_first)>;
  static constexpr size_t piece_overlap = 4096;
  /// The same, but a large file may first go through the sieve in overlapping pieces, which stay in
  /// the CPU's cache. It is passed over unless one of them calls for the whole file.
  virtual Content read_sieved(const std::string& path, size_t max_size, const Sieve& /*sieve*/) {
    return read(path, max_size);
  }
};

class Checkout;

/// The files of a run, read-only. Paths are relative to the root. Threads may share it.
class Tree {
 public:
  enum class Extent : bool { selected, whole_root };

  virtual ~Tree() = default;

  /// `selected` gives only the entries of that role, and enters no folder that cannot hold one.
  virtual Listing list(Extent extent, unsigned threads) const = 0;
  virtual std::unique_ptr<Reader> reader() const = 0;

  /// Knows ignored paths too, and follows no symlink in the last place.
  virtual Kind kind(const std::string& path) const = 0;
  virtual bool is_executable(const std::string& path) const = 0;
  virtual std::string link_target(const std::string& path) const = 0;
  /// Everything below a directory, ignored or not, sorted. Of directories, only the empty ones.
  virtual std::vector<Entry> everything_under(const std::string& directory) const = 0;
  /// The root directory's own name.
  virtual std::string_view root_name() const = 0;
  /// Null unless the files are those of a git work tree.
  virtual const Checkout* checkout() const { return nullptr; }
  /// By default, those that the checkout has for the file.
  virtual git::FileAttributes attributes(const std::string& path) const;
};

/// A reader for each worker of a parallel_for, made when that worker first asks.
class WorkerReaders {
 public:
  WorkerReaders(const Tree& tree, unsigned threads) : tree_(tree), readers_(threads) {}

  Reader& of(unsigned worker) {
    if (!readers_[worker]) readers_[worker] = tree_.reader();
    return *readers_[worker];
  }

 private:
  const Tree& tree_;
  std::vector<std::unique_ptr<Reader>> readers_;
};

/// A tree of path and content pairs, all selected: for examples and standard input.
std::unique_ptr<Tree> memory_tree(std::map<std::string, std::string> files);

}  // namespace rewright::tree
