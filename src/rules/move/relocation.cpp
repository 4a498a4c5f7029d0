#include "rules/move/relocation.h"

#include <algorithm>
#include <set>

#include "rewright/links/links.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {

std::string resolve(std::string_view directory, std::string_view relative) {
  return normalize_path(join_path(directory, relative));
}

Relocation::Relocation(const TreeView& tree, std::vector<Move> moves, Mode mode)
    : tree_(tree), map_(std::move(moves)), mode_(mode), symlinks_(tree.symlinks()) {
  std::ranges::sort(symlinks_, {}, &Symlink::path);
  for (const std::string& file : tree.files()) {
    if (file == "conf.py" || file.ends_with("/conf.py")) sphinx_roots_.push_back(parent_path(file));
    if (links::is_mkdocs_config(file)) {
      tree.read(file, [&](const syntax::Document& config) { add_mkdocs_site(config); });
    }
  }
  find_emptied();
}

void Relocation::add_mkdocs_site(const syntax::Document& config) {
  constexpr std::string_view key = "use_directory_urls:";
  for (const std::string_view line : split_lines(config.text())) {
    if (!line.starts_with(key)) continue;
    const std::string value = ascii_lowercase(trim(line.substr(key.size())));
    if (value.starts_with("false") || value.starts_with("no") || value.starts_with("off")) return;
  }
  mkdocs_sites_.push_back(
      resolve(parent_path(config.path()), links::mkdocs_docs_dir(config.text()).value_or("docs")));
}

std::optional<std::string_view> Relocation::mkdocs_site_of(std::string_view path) const {
  if (!path.ends_with(".md")) return std::nullopt;
  for (const std::string& site : mkdocs_sites_) {
    if (is_within(path, site)) return site;
  }
  return std::nullopt;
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
  for (const Symlink& symlink : symlinks_) {
    if (map_.find(symlink.path) == nullptr) add_above(symlink.path, kept);
  }
  const auto moves = [&](std::string_view path) { return map_.find(path) != nullptr; };
  for (const std::string_view directory : left) {
    if (!kept.contains(directory) && !moves(directory) &&
        std::ranges::all_of(files_under(tree_, directory), moves)) {
      emptied_.emplace_back(directory);
    }
  }
}

bool Relocation::is_emptied(std::string_view directory) const {
  return std::binary_search(emptied_.begin(), emptied_.end(), directory);
}

const Symlink* Relocation::symlink_above(std::string_view path) const {
  const auto path_of = [](const Symlink& symlink) { return std::string_view(symlink.path); };
  for (size_t slash = path.find('/'); slash != std::string_view::npos;
       slash = path.find('/', slash + 1)) {
    const auto found = std::ranges::lower_bound(symlinks_, path.substr(0, slash), {}, path_of);
    if (found != symlinks_.end() && found->path == path.substr(0, slash)) return &*found;
  }
  return nullptr;
}

std::string Relocation::real_path(std::string_view path) const {
  constexpr int most_hops = 40;
  std::string real(path);
  for (int hops = 0; hops < most_hops; ++hops) {
    const Symlink* symlink = symlink_above(real);
    if (symlink == nullptr) break;
    real = resolve(parent_path(symlink->path), symlink->target + real.substr(symlink->path.size()));
  }
  return real;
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

TreeView::Kind Relocation::kind(std::string_view path) const {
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
  return tree_.kind(leaves_root(real) ? path : real);
}

bool Relocation::exists(std::string_view path) const {
  const bool is_presumed = (is_ban() || tree_.is_example()) && map_.find(path) != nullptr;
  return is_presumed || kind(path) != TreeView::Kind::missing;
}

bool Relocation::is_directory(std::string_view path) const {
  return kind(path) == TreeView::Kind::directory;
}

std::span<const std::string> files_under(const TreeView& tree, std::string_view directory) {
  const std::vector<std::string>& files = tree.files();
  if (directory.empty()) return files;
  constexpr char after_slash = '/' + 1;
  return {std::ranges::lower_bound(files, std::string(directory) + '/'),
          std::ranges::lower_bound(files, std::string(directory) + after_slash)};
}

std::vector<std::string_view> Relocation::files_named(std::string_view name) const {
  std::call_once(indexed_, [&] {
    by_name_.reserve(tree_.files().size());
    for (const std::string& file : tree_.files()) by_name_.emplace(file_name(file), file);
  });
  std::vector<std::string_view> files;
  const auto named = by_name_.equal_range(name);
  for (auto entry = named.first; entry != named.second; ++entry) files.push_back(entry->second);
  std::ranges::sort(files);
  return files;
}

}  // namespace rewright::rules::move
