#include "cli/workspace.h"

#include <algorithm>
#include <filesystem>

#include "cli/streams.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::cli {
namespace {

const std::string& current_directory() {
  static const std::string path = std::filesystem::current_path();
  return path;
}

/// A path as the shell completes it would be read from the root, and silently match nothing.
void refuse_path_from_here(const tree::Root& root, const std::string& glob) {
  const bool is_anchored = glob.find('/') < glob.size() - 1;
  const std::string meant = normalize_path(join_path(current_directory(), glob));
  std::error_code ignored;
  if (!is_anchored || !is_within(meant, root.path) || !std::filesystem::exists(meant, ignored))
    return;
  const std::string as_read = normalize_path(root.path + "/" + glob);
  if (std::filesystem::exists(as_read, ignored) || meant == root.path) return;
  fail("globs start from the root, {}, where there is no {}\n  help: write {}", root.path, glob,
       shell_word("/" + escape_glob(relative_path(meant, root.path))));
}

GlobList globs_of(const Arguments& arguments, std::string_view option, const tree::Root& root) {
  GlobList globs;
  try {
    for (const std::string& pattern : arguments.values(option)) {
      refuse_path_from_here(root, pattern);
      globs.add(pattern);
    }
  } catch (const Error& error) {
    fail("--{}: {}", option, error.what());
  }
  return globs;
}

std::vector<std::string> listed_paths(const std::string& list_file) {
  std::string list = read_whole_input(list_file);
  const bool is_nul_separated = is_one_of('\0', list) && !has_utf16_bom(list);
  if (!is_nul_separated) {
    const DecodedText decoded(list);
    list = decoded.for_display(decoded.text());
  }
  std::vector<std::string> paths;
  for (const std::string_view path : split(list, is_nul_separated ? '\0' : '\n')) {
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

}  // namespace

std::string from_current_directory(const tree::Root& root, const std::string& path) {
  if (root.path == current_directory()) return path;
  const std::string absolute = join_path(root.path, path);
  const bool is_near =
      is_within(current_directory(), root.path) || is_within(root.path, current_directory());
  return is_near ? relative_path(absolute, current_directory()) : absolute;
}

Workspace::Workspace(const Arguments& arguments) {
  std::vector<std::string>& paths = selection_.paths;
  paths = arguments.operands();
  selection_.use_ignore_files = !arguments.has("no-ignore");
  const std::optional<std::string> chosen_root = arguments.value("root");
  const auto settle_root = [&](const std::vector<std::string>& held) {
    root_ = tree::find_root(chosen_root, held);
    selection_.globs = globs_of(arguments, "glob", root_);
    selection_.excludes = globs_of(arguments, "exclude", root_);
  };

  if (std::ranges::count(paths, "-") > 0) {
    if (paths.size() > 1 || arguments.has("files-from")) {
      fail("the PATH - cannot go with other files\n  help: run it twice, or write ./- for a file");
    }
    settle_root({});
    const std::string name = normalize_path(arguments.value("stdin-name").value_or("stdin"));
    const std::string absolute = normalize_path(join_path(current_directory(), name));
    stdin_name_ = is_within(absolute, root_.path) ? relative_path(absolute, root_.path) : name;
    if (stdin_name_.empty() || leaves_root(stdin_name_)) stdin_name_ = file_name(absolute);
    standard_input_ = read_whole_input("-");
    is_empty_ = !selection_.admits(root_, stdin_name_);
    return;
  }
  if (arguments.has("stdin-name")) {
    fail("--stdin-name is given, but standard input is not read\n  help: add the PATH -");
  }
  if (const std::optional<std::string> list_file = arguments.value("files-from")) {
    for (std::string& path : listed_paths(*list_file)) paths.push_back(std::move(path));
  }
  settle_root(paths);
  if (paths.empty() && !arguments.has("files-from")) paths.push_back(chosen_root.value_or("."));
}

std::unique_ptr<tree::Tree> Workspace::open(const std::vector<std::string>& in_use) const {
  if (is_empty_) return tree::memory_tree({});
  if (standard_input_) return tree::memory_tree({{stdin_name_, *standard_input_}});
  tree::Selection selection = selection_;
  selection.in_use = in_use;
  return tree::disk_tree(root_, std::move(selection));
}

}  // namespace rewright::cli
