#include "lang/javascript/module_files.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

/// TypeScript imports a source by the name of what it compiles to.
constexpr std::pair<std::string_view, std::string_view> compiled_from[] = {
    {".js", ".d.ts"},   {".js", ".ts"},   {".js", ".tsx"},    {".js", ".jsx"}, {".jsx", ".tsx"},
    {".mjs", ".d.mts"}, {".mjs", ".mts"}, {".cjs", ".d.cts"}, {".cjs", ".cts"}};

bool is_typescript(std::string_view path) {
  return is_among(extension(path), ".ts .tsx .mts .cts");
}

/// The extension, which for a declaration file has two dots.
std::string_view ending_of(std::string_view path) {
  const std::string_view last = extension(path);
  const bool declares =
      is_typescript(path) && path.substr(0, path.size() - last.size()).ends_with(".d");
  return declares ? path.substr(path.size() - last.size() - 2) : last;
}

std::string with_ending(std::string_view path, std::string_view ending) {
  return std::string(path.substr(0, path.size() - ending_of(path).size())).append(ending);
}

std::string with_implied_ending(const FileSystem& tree, const std::string& path, bool is_typed) {
  const std::string_view usual = is_typed ? ".ts .tsx .js .jsx" : ".js .jsx .ts .tsx";
  for (const std::string_view endings :
       {usual, std::string_view(".d.ts .mjs .cjs .mts .cts .json .node .vue .svelte")}) {
    for (const std::string_view ending : split(endings, ' ')) {
      std::string file = path + std::string(ending);
      if (tree.is_file(file)) return file;
    }
  }
  return {};
}

std::string file_at(const FileSystem& tree, const std::string& path, bool is_typed) {
  const bool is_there = tree.is_file(path);
  if (is_there && !is_typed) return path;
  std::string declaration;
  for (const auto& [compiled, source] : compiled_from) {
    if (extension(path) != compiled) continue;
    std::string file = with_ending(path, source);
    if (!tree.is_file(file)) continue;
    if (!source.starts_with(".d.")) return file;
    declaration = std::move(file);
  }
  if (is_there) return path;
  return declaration.empty() ? with_implied_ending(tree, path, is_typed) : declaration;
}

}  // namespace

std::vector<std::string> files_at(const FileSystem& tree, std::string_view path,
                                  std::string_view importer) {
  const std::string place = normalize_path(path);
  const bool is_typed = is_typescript(importer);
  std::string file = path.ends_with('/') || place.empty() ? "" : file_at(tree, place, is_typed);
  if (file.empty() && tree.kind(place) == FileSystem::Kind::directory) {
    file = join_path(place, "package.json");
    if (!tree.is_file(file)) file = with_implied_ending(tree, join_path(place, "index"), is_typed);
  }
  if (file.empty()) return {};
  std::vector<std::string> files{file};
  for (const auto& [compiled, source] : compiled_from) {
    if (extension(file) != compiled || !source.starts_with(".d.")) continue;
    std::string declaration = with_ending(file, source);
    if (tree.is_file(declaration)) files.push_back(std::move(declaration));
  }
  return files;
}

bool leads_to_file(const FileSystem& tree, std::string_view importer, std::string_view specifier) {
  // A bundler takes a query, as in `./logo.svg?raw`.
  const std::string path =
      path_named(parent_path(importer), specifier.substr(0, specifier.find('?')));
  return !files_at(tree, path, importer).empty() ||
         tree.kind(normalize_path(path)) == FileSystem::Kind::symlink;
}

std::string path_named(std::string_view folder, std::string_view specifier) {
  const std::string path = resolve_path(folder, specifier);
  const bool names_folder = file_name(specifier).find_first_not_of('.') == std::string_view::npos;
  return names_folder && !path.empty() ? path + '/' : path;
}

std::vector<std::string> paths_for(const std::string& new_file, std::string_view old_path,
                                   std::string_view old_file) {
  const auto* row = std::ranges::find_if(
      compiled_from, [&](const auto& pair) { return pair.second == ending_of(new_file); });
  const std::string compiled =
      row != std::end(compiled_from) ? with_ending(new_file, row->first) : new_file;
  const std::string bare = with_ending(new_file, "");
  const std::string named = normalize_path(old_path);
  if (named == old_file) {
    if (is_typescript(new_file) && !is_typescript(old_file)) return {compiled, new_file};
    return {new_file};
  }
  const bool was_folder = is_within(old_file, named);
  // TypeScript takes its own extensions only where a project allows them.
  const std::string& whole = is_typescript(new_file) ? compiled : new_file;
  if (!was_folder && with_ending(old_file, "") != named) return {compiled, whole};
  // Neither Node nor TypeScript implies these.
  if (extension(new_file) != extension(old_file) && is_among(extension(compiled), ".mjs .cjs"))
    return {compiled};
  const bool stands_for_folder =
      file_name(bare) == "index" || (was_folder && file_name(new_file) == "package.json");
  if (stands_for_folder && file_name(named) != "index")
    return {std::string(parent_path(new_file)), bare, compiled};
  return {bare, compiled, whole};
}

std::string mock_of(std::string_view path) {
  return join_path(join_path(parent_path(path), "__mocks__"), file_name(path));
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.find('.', 1));
}

bool may_hold_script(std::string_view path) {
  const std::string_view end = extension(path);
  // It is asked of every file in the tree.
  return is_one_of(byte_at(end, end.size() - 1), "sxelm") &&
         is_among(end, ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .mdx .html .htm .xhtml");
}

}  // namespace rewright::lang::javascript
