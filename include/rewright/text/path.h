#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

// Paths as text, with `/` separators; nothing here looks at the disk. The root of a tree is "".
namespace rewright {

std::string_view file_name(std::string_view path);
/// Quicker than to compare the file_name(), for a test that every path of a tree goes through.
inline bool is_named(std::string_view path, std::string_view name) {
  return path.ends_with(name) && file_name(path) == name;
}
std::string_view parent_path(std::string_view path);
/// The file name's last `.` and what follows; empty for `README` and `.gitignore`.
std::string_view extension(std::string_view path);
std::string_view without_extension(std::string_view path);
/// `name` under `directory`; just `name` when that is absolute.
std::string join_path(std::string_view directory, std::string_view name);
/// Drops `.`, doubled and trailing `/`, and resolves `..`. Leading `..` stay in a relative path.
std::string normalize_path(std::string_view path);
/// The normalised path that `relative` leads to from `directory`.
std::string resolve_path(std::string_view directory, std::string_view relative);
/// True when `path` is `directory` or lies below it. Both are normalised.
bool is_within(std::string_view path, std::string_view directory);
/// Of a vector that is sorted by `path_of`, the nearest item that `path` is within, or the end.
template <typename Sorted, typename PathOf = std::identity>
auto find_enclosing(const Sorted& sorted, std::string_view path, PathOf path_of = {}) {
  const auto key = [&](const auto& item) { return std::string_view(std::invoke(path_of, item)); };
  auto nearest = sorted.end();
  auto next = sorted.begin();
  if (sorted.empty()) return nearest;
  if (key(*next).empty()) nearest = next;
  // From the top, since most paths of a large tree lie in another top folder.
  const auto first_byte = [](std::string_view text) {
    return text.empty() ? 0 : static_cast<unsigned char>(text.front());
  };
  if (first_byte(path) > first_byte(key(sorted.back()))) return nearest;
  for (size_t size = 0; size < path.size();) {
    size = std::min(path.find('/', size + 1), path.size());
    const std::string_view above = path.substr(0, size);
    next = std::ranges::lower_bound(next, sorted.end(), above, {}, key);
    if (next == sorted.end() || !key(*next).starts_with(above)) break;
    if (key(*next).size() == size) nearest = next;
  }
  return nearest;
}
/// True when a normalised path is absolute or starts with `..`.
bool leaves_root(std::string_view path);
/// The way from `directory` to `path`; empty when they are the same. Both are normalised.
std::string relative_path(std::string_view path, std::string_view directory);
/// The same, but it starts with `.` or `..`, as an import does.
std::string dotted_way(std::string_view path, std::string_view folder);

}  // namespace rewright
