#include "tree/repository.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "tree/disk_reader.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

std::optional<std::string> ask_git(const std::string& work_tree,
                                   const std::vector<std::string>& question) {
  // A repository's own configuration can start programs: as a file system monitor, and as the
  // transport that fetches what a partial clone lacks.
  std::vector<std::string> command = {"git", "-C", work_tree, "-c", "core.fsmonitor="};
  command.insert(command.end(), question.begin(), question.end());
  // A hook inherits variables that point at the repository that ran it, which may be another.
  return output_of(std::move(command),
                   {"GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_DIR",
                    "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"});
}

/// Git too carries on without a file of its own that it cannot read.
std::string git_file(const std::string& path) {
  try {
    return read_settings(path, true).value_or("");
  } catch (const Error&) {
    return {};
  }
}

/// Where a file that holds `label` and a path leads; empty for any other file.
std::string follow_pointer(const std::string& file, std::string_view label) {
  const std::string content = git_file(file);
  if (content.empty() || !content.starts_with(label)) return {};
  const std::string_view target = trim_right(std::string_view(content).substr(label.size()));
  return real_path(join_path(parent_path(file), target)).value_or("");
}

/// What linked work trees share.
std::string common_git_directory(const std::string& git_directory) {
  const std::string common = follow_pointer(git_directory + "/commondir", "");
  return common.empty() ? git_directory : common;
}

std::string personal_excludes_file(const std::string& work_tree) {
  if (const auto set = ask_git(work_tree, {"config", "-z", "--path", "core.excludesFile"})) {
    return join_path(work_tree, set->substr(0, set->find('\0')));
  }
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && *config != '\0') return join_path(config, "git/ignore");
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : join_path(home, ".config/git/ignore");
}

}  // namespace

bool is_version_control_name(std::string_view name) {
  static constexpr std::array<std::string_view, 7> names = {".git", ".hg",    ".svn",  ".bzr",
                                                            ".jj",  ".pijul", "_darcs"};
  return is_one_of(byte_at(name, 0), "._") &&
         std::find(names.begin(), names.end(), name) != names.end();
}

std::string git_directory_of(const std::string& directory) {
  const std::string marker = join_path(directory, ".git");
  if (kind_at(marker) == Kind::missing) return {};
  std::string found = follow_pointer(marker, "gitdir: ");
  if (found.empty()) found = real_path(marker).value_or("");
  if (found.empty() || kind_at(found + "/HEAD") == Kind::missing) return {};
  return kind_at(common_git_directory(found) + "/refs") == Kind::missing ? "" : found;
}

GlobList Repository::excludes() const {
  GlobList patterns;
  patterns.add_lines(git_file(personal_excludes_file(work_tree_)));
  patterns.add_lines(git_file(common_git_directory(git_directory_) + "/info/exclude"));
  return patterns;
}

void Repository::prefetch() const {
  std::call_once(asked_, [this] {
    tracked_ = std::async(std::launch::async | std::launch::deferred, [this] {
      if (kind_at(git_directory_ + "/index") != Kind::missing) {
        tracked_text_ = ask_git(work_tree_, {"ls-files", "-z", "--cached"}).value_or("");
      }
      std::vector<std::string_view> paths = split(tracked_text_, '\0');
      paths.pop_back();
      return paths;
    });
  });
}

std::string_view Repository::first_tracked_from(std::string_view path) const {
  prefetch();
  const std::vector<std::string_view>& paths = tracked_.get();
  const auto found = std::lower_bound(paths.begin(), paths.end(), path);
  return found == paths.end() ? std::string_view() : *found;
}

bool Repository::tracks(std::string_view file) const { return first_tracked_from(file) == file; }

bool Repository::tracks_any_below(std::string_view directory) const {
  const std::string prefix = std::string(directory) + "/";
  return first_tracked_from(prefix).starts_with(prefix);
}

}  // namespace rewright::tree
