#include "rewright/git/repository.h"

#include <algorithm>
#include <cstdlib>

#include "git/files.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::git {
namespace {

std::string personal_excludes_file(const WorkTree& work_tree) {
  const os::Completed set =
      os::run(work_tree.query({"config", "-z", "--path", "core.excludesFile"}));
  if (set.succeeded()) return join_path(work_tree.top, split(set.output, '\0')[0]);
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && *config != '\0') return join_path(config, "git/ignore");
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : join_path(home, ".config/git/ignore");
}

}  // namespace

GlobList Repository::excludes() const {
  GlobList patterns;
  patterns.add_lines(read_if_present(personal_excludes_file(work_tree_)));
  patterns.add_lines(read_if_present(work_tree_.common_directory() + "/info/exclude"));
  return patterns;
}

void Repository::prefetch() const {
  std::call_once(asked_, [this] {
    tracked_ = std::async(std::launch::async | std::launch::deferred, [this] {
      if (is_present(work_tree_.git_directory + "/index")) {
        os::Completed listed = os::run(work_tree_.query({"ls-files", "-z", "--cached"}));
        if (listed.succeeded()) tracked_text_ = std::move(listed.output);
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

}  // namespace rewright::git
