#include "rewright/links/link_tree.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::links {

using finder::Symlink;
using finder::TreeView;

LinkTree::LinkTree(const TreeView& view, std::function<bool(std::string_view)> presumed)
    : view_(view), presumed_(std::move(presumed)), symlinks_(view.symlinks()) {
  std::ranges::sort(symlinks_, {}, &Symlink::path);
  find_sites();
  find_addresses();
  indexes_ = std::vector<Index>(sites_.size());
}

LinkTree::LinkTree(const TreeView& view, const LinkTree& model, const Generator::PathMap& moved)
    : view_(view),
      symlinks_(view.symlinks()),
      sites_(model.sites_),
      addresses_(model.addresses_),
      indexes_(sites_.size()) {
  std::ranges::sort(symlinks_, {}, &Symlink::path);
  const auto follow = [&](std::string& path) {
    if (!path.empty()) path = moved(path);
  };
  for (Site& site : sites_) {
    // The configuration takes the home along, also when it moves on its own.
    const bool is_at_home = parent_path(site.config) == site.home && !site.config.empty();
    for (std::string* path :
         {&site.config, &site.home, &site.root, &site.redirect_file, &site.host_redirect_file})
      follow(*path);
    if (is_at_home) site.home = parent_path(site.config);
    for (Mount& mount : site.mounts) {
      follow(mount.folder);
      follow(mount.list);
    }
    std::ranges::for_each(site.search_path, follow);
    std::ranges::for_each(site.theme_folders, follow);
    std::ranges::for_each(site.named_lists, follow);
  }
}

const Symlink* LinkTree::symlink_above(std::string_view path) const {
  const auto path_of = [](const Symlink& symlink) { return std::string_view(symlink.path); };
  for (size_t slash = path.find('/'); slash != std::string_view::npos;
       slash = path.find('/', slash + 1)) {
    const auto found = std::ranges::lower_bound(symlinks_, path.substr(0, slash), {}, path_of);
    if (found != symlinks_.end() && found->path == path.substr(0, slash)) return &*found;
  }
  return nullptr;
}

std::string LinkTree::real_path(std::string_view path) const {
  constexpr int most_hops = 40;
  std::string real(path);
  for (int hops = 0; hops < most_hops; ++hops) {
    const Symlink* symlink = symlink_above(real);
    if (symlink == nullptr) break;
    real = resolve_path(parent_path(symlink->path),
                        symlink->target + real.substr(symlink->path.size()));
  }
  return real;
}

std::string LinkTree::real_file(std::string_view path) const {
  if (symlinks_.empty()) return std::string(path);
  return std::string(parent_path(real_path(join_path(path, "anything"))));
}

const std::vector<std::string_view>& LinkTree::files_ending_in(std::string_view way) const {
  static const std::vector<std::string_view> none;
  const std::lock_guard lock(namesakes_mutex_);
  const auto [entry, is_new] = namesakes_.try_emplace(std::string(file_name(way)));
  Namesakes* group = &entry->second;
  if (is_new) {
    group->files = files_named(entry->first);
    if (is_of_interest_)
      std::stable_partition(group->files.begin(), group->files.end(), is_of_interest_);
  }
  for (size_t taken = entry->first.size() + 1; taken <= way.size();) {
    const auto folder_in = [&](std::string_view path) {
      return file_name(path.substr(0, path.size() - taken));
    };
    if (group->by_folder.empty()) {
      for (const std::string_view file : group->files) {
        if (file.size() > taken) group->by_folder[folder_in(file)].files.push_back(file);
      }
    }
    const auto next = group->by_folder.find(folder_in(way));
    if (next == group->by_folder.end()) return none;
    group = &next->second;
    taken += next->first.size() + 1;
  }
  return group->files;
}

TreeView::Kind LinkTree::kind(std::string_view path) const {
  if (path.empty()) return TreeView::Kind::directory;
  // Users' text may hold anything, and the system refuses to look these up.
  constexpr size_t longest_name = 255;
  constexpr size_t longest_path = 2048;
  const auto is_too_long = [](std::string_view name) { return name.size() > longest_name; };
  if (leaves_root(path) || path.size() > longest_path || is_one_of('\0', path) ||
      std::ranges::any_of(split(path, '/'), is_too_long)) {
    return TreeView::Kind::missing;
  }
  const std::string real = real_path(path);
  return view_.kind(leaves_root(real) ? path : real);
}

bool LinkTree::exists(std::string_view path) const {
  return (presumed_ && presumed_(path)) || kind(path) != TreeView::Kind::missing;
}

bool LinkTree::is_directory(std::string_view path) const {
  return kind(path) == TreeView::Kind::directory;
}

std::vector<std::string_view> LinkTree::files_named(std::string_view name) const {
  const std::vector<std::string>& all = view_.files();
  const auto chain_of = [&](std::string_view key) -> size_t& {
    return first_by_hash_[std::hash<std::string_view>()(key) & (first_by_hash_.size() - 1)];
  };
  std::call_once(indexed_, [&] {
    first_by_hash_.resize(std::bit_ceil(all.size() / 2));
    next_by_hash_.resize(all.size());
    for (size_t number = all.size(); number > 0; --number)
      next_by_hash_[number - 1] = std::exchange(chain_of(file_name(all[number - 1])), number);
  });
  std::vector<std::string_view> files;
  for (size_t number = chain_of(name); number != 0; number = next_by_hash_[number - 1]) {
    if (file_name(all[number - 1]) == name) files.emplace_back(all[number - 1]);
  }
  return files;
}

}  // namespace rewright::links
