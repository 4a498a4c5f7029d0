#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "rewright/finder/move_map.h"

namespace rewright::links {

/// A tree as it would be after some moves, and perhaps with one more file. No text is edited.
class MovedView final : public finder::TreeView {
 public:
  MovedView(const TreeView& below, std::vector<finder::Move> moves,
            std::optional<finder::NewFile> created = std::nullopt);

  /// Where a path of the tree below is here.
  std::string path_of(std::string_view old_path) const { return map_.destination_of(old_path); }
  /// Where what stands at a path was before. Nothing when nothing stands there, or is new.
  std::optional<std::string> origin_of(std::string_view path) const;

  const std::vector<std::string>& files() const override;
  std::vector<finder::Symlink> symlinks() const override;
  Kind kind(std::string_view path) const override;
  bool read(std::string_view path, const Visitor& visit) const override;
  void search(const match::Needles& needles, const std::function<bool(std::string_view)>& wanted,
              const Visitor& visit) const override;
  bool may_edit(std::string_view /*path*/) const override { return false; }
  std::string_view root_name() const override { return below_.root_name(); }
  finder::Publishing publishing() const override { return below_.publishing(); }
  bool covers_root() const override { return below_.covers_root(); }

 private:
  const TreeView& below_;
  finder::MoveMap map_;
  std::optional<finder::NewFile> created_;
  std::multimap<std::string_view, const finder::Move*> by_destination_;
  mutable std::once_flag is_listed_;
  mutable std::vector<std::string> files_;
};

}  // namespace rewright::links
