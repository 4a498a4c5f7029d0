#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/move_map.h"
#include "rewright/text/edit.h"

namespace rewright::lang {

/// What it takes to resolve an import. Any text may be asked about as a path. Threads share it.
class FileSystem {
 public:
  using Kind = finder::TreeView::Kind;

  virtual ~FileSystem() = default;

  virtual Kind kind(std::string_view path) const = 0;
  virtual std::optional<std::string> read(std::string_view path) const = 0;
  /// The listed files with that name, sorted.
  virtual std::vector<std::string> files_named(std::string_view name) const = 0;

  /// A symlink counts as one.
  bool is_file(std::string_view path) const;
};

class PresentTree final : public FileSystem {
 public:
  explicit PresentTree(const finder::TreeView& tree) : tree_(tree) {}

  Kind kind(std::string_view path) const override;
  std::optional<std::string> read(std::string_view path) const override;
  std::vector<std::string> files_named(std::string_view name) const override;

 private:
  const finder::TreeView& tree_;
};

/// A tree as moves will leave it.
class MovedTree final : public FileSystem {
 public:
  /// The edits that a file gets on the way, given its old path.
  using Mender = std::function<EditSet(const syntax::Document&)>;

  /// `before` and `moves` outlive this.
  MovedTree(const FileSystem& before, const finder::MoveMap& moves, Mender mender = {});

  Kind kind(std::string_view path) const override;
  std::optional<std::string> read(std::string_view path) const override;
  std::vector<std::string> files_named(std::string_view name) const override;

 private:
  /// Where what will be at `path` is now.
  std::optional<std::string> origin_of(std::string_view path) const;

  const FileSystem& before_;
  const finder::MoveMap& moves_;
  Mender mender_;
  std::multimap<std::string_view, std::string_view> sources_;  ///< By destination.
  std::set<std::string_view> entered_folders_;
};

/// Of a pattern, the folders before the first wildcard; of any other path, all.
std::string_view literal_part(std::string_view pattern);

/// Whether something but a page of docs moves below a manifest, or has its name in it.
bool may_concern(const syntax::Document& manifest, const finder::MoveMap& moves);

/// The listed files that `moves` take to another path, sorted.
std::vector<std::string_view> moved_files(const finder::TreeView& tree,
                                          const finder::MoveMap& moves);

}  // namespace rewright::lang
