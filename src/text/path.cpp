#include "rewright/text/path.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright {
namespace {

std::vector<std::string_view> path_segments(std::string_view path) {
  std::vector<std::string_view> segments = split(path, '/');
  std::erase_if(segments, [](std::string_view name) { return name.empty() || name == "."; });
  return segments;
}

}  // namespace

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view parent_path(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max<size_t>(slash, 1));
}

std::string_view extension(std::string_view path) {
  const size_t dot =
      skip_back_while(path, path.size(), [](char c) { return !is_one_of(c, "./"); }) - 1;
  const bool is_one = byte_at(path, dot) == '.' && dot > 0 && path[dot - 1] != '/';
  return is_one ? path.substr(dot) : std::string_view();
}

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.size() - extension(path).size());
}

std::string join_path(std::string_view directory, std::string_view name) {
  if (directory.empty() || name.starts_with('/')) return std::string(name);
  std::string joined(directory);
  if (!name.empty() && !directory.ends_with('/')) joined += '/';
  return joined.append(name);
}

std::string normalize_path(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view name : path_segments(path)) {
    if (name == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (name != ".." || !absolute) {
      kept.push_back(name);
    }
  }
  return (absolute ? "/" : "") + join(kept, "/");
}

std::string resolve_path(std::string_view directory, std::string_view relative) {
  return normalize_path(join_path(directory, relative));
}

bool is_within(std::string_view path, std::string_view directory) {
  if (directory.empty()) return !leaves_root(path);
  return path.starts_with(directory) &&
         (path.size() == directory.size() || directory == "/" || path[directory.size()] == '/');
}

bool leaves_root(std::string_view path) {
  return path.starts_with('/') || path == ".." || path.starts_with("../");
}

std::string dotted_way(std::string_view path, std::string_view folder) {
  const std::string way = relative_path(path, folder);
  if (way.empty()) return ".";
  return leaves_root(way) ? way : "./" + way;
}

std::string relative_path(std::string_view path, std::string_view directory) {
  const std::vector<std::string_view> to = path_segments(path);
  const std::vector<std::string_view> from = path_segments(directory);
  const auto [down, up] = std::ranges::mismatch(to, from);
  std::vector<std::string_view> way(static_cast<size_t>(from.end() - up), "..");
  way.insert(way.end(), down, to.end());
  return join(way, "/");
}

}  // namespace rewright
