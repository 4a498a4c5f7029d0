#pragma once

#include <string>
#include <string_view>

// Paths as text, with `/` separators; nothing here looks at the disk. The root of a tree is "".
namespace rewright {

std::string_view file_name(std::string_view path);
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
/// True when a normalised path is absolute or starts with `..`.
bool leaves_root(std::string_view path);
/// The way from `directory` to `path`; empty when they are the same. Both are normalised.
std::string relative_path(std::string_view path, std::string_view directory);

}  // namespace rewright
