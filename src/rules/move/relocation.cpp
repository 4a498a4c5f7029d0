#include "rules/move/relocation.h"

#include <algorithm>
#include <set>

#include "rewright/links/link_tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {

Relocation::Relocation(const TreeView& tree, std::vector<Move> moves, Mode mode,
                       std::optional<finder::NewFile> created)
    : LinkTree(tree,
               [this](std::string_view path) {
                 return (is_ban() || view().is_example()) && map_.find(path) != nullptr;
               }),
      map_(std::move(moves)),
      mode_(mode),
      view_after_(tree, map_.moves(), std::move(created)) {
  // Of several files that a name may mean, one that moves is the one to speak of.
  is_of_interest_ = [this](std::string_view path) { return concerns(path); };
  find_emptied();
}

const links::LinkTree& Relocation::tree_after() const {
  std::call_once(has_tree_after_, [&] {
    tree_after_.emplace(view_after_, *this,
                        [&](std::string_view path) { return map_.destination_of(path); });
  });
  return *tree_after_;
}

void Relocation::find_emptied() {
  std::set<std::string_view> left;
  std::set<std::string_view> kept;
  const auto add_above = [](std::string_view path, std::set<std::string_view>& directories) {
    while (!(path = parent_path(path)).empty()) directories.insert(path);
  };
  for (const Move& move : map_.moves()) {
    add_above(move.from, left);
    add_above(move.to, kept);
  }
  for (const Symlink& symlink : symlinks()) {
    if (map_.find(symlink.path) == nullptr) add_above(symlink.path, kept);
  }
  const auto moves = [&](std::string_view path) { return map_.find(path) != nullptr; };
  for (const std::string_view directory : left) {
    if (!kept.contains(directory) && !moves(directory) &&
        std::ranges::all_of(view().files_under(directory), moves)) {
      emptied_.emplace_back(directory);
    }
  }
}

bool Relocation::is_emptied(std::string_view directory) const {
  return std::binary_search(emptied_.begin(), emptied_.end(), directory);
}

std::string Relocation::after(std::string_view path) const {
  const Symlink* symlink = symlink_above(path);
  if (symlink == nullptr) return map_.destination_of(path);
  const std::string real = real_path(path);
  if (leaves_root(real)) return map_.destination_of(path);
  std::string target = map_.destination_of(real);
  const std::string entered =
      map_.destination_of(parent_path(real_path(symlink->path + "/anything")));
  if (!is_within(target, entered)) return target;
  return join_path(map_.destination_of(symlink->path), relative_path(target, entered));
}

bool Relocation::concerns(std::string_view path) const {
  return map_.find(path) != nullptr || map_.find(real_path(path)) != nullptr;
}

}  // namespace rewright::rules::move
