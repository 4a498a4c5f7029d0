#include "rewright/git/repository.h"

#include <algorithm>
#include <cstdlib>

#include "git/files.h"
#include "rewright/git/run.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::git {
namespace {

constexpr auto when_possible = std::launch::async | std::launch::deferred;

std::string in_user_configuration(std::string_view name) {
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && *config != '\0') return join_path(join_path(config, "git"), name);
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : join_path(join_path(home, ".config/git"), name);
}

struct PersonalFiles {
  std::string excludes = in_user_configuration("ignore");
  std::string attributes = in_user_configuration("attributes");
};

PersonalFiles personal_files(const WorkTree& work_tree) {
  PersonalFiles files;
  const os::Completed settings = os::run(work_tree.query(
      {"config", "-z", "--path", "--get-regexp", R"(^core\.(excludes|attributes)file$)"}));
  // Each is a key, a line feed and a value. The last for a key counts.
  for (const std::string_view setting : records_of(settings.output)) {
    (setting.starts_with("core.excludes") ? files.excludes : files.attributes) =
        join_path(work_tree.top, setting.substr(setting.find('\n') + 1));
  }
  return files;
}

std::string refusal_of(const WorkTree& work_tree) {
  const os::Completed answer = os::run(work_tree.query({"rev-parse", "--git-dir"}));
  if (answer.succeeded()) return {};
  const std::string_view first_line = split(answer.errors, '\n')[0];
  return first_line.empty() ? "git failed" : std::string(first_line);
}

}  // namespace

Repository::Repository(WorkTree work_tree)
    : work_tree_(std::move(work_tree)),
      attributes_(work_tree_),
      refusal_(std::async(when_possible, refusal_of, work_tree_)) {
  const PersonalFiles personal = personal_files(work_tree_);
  const std::string info = work_tree_.common_directory() + "/info/";
  excludes_.add_lines(read_if_present(personal.excludes));
  excludes_.add_lines(read_if_present(info + "exclude"));
  outer_attribute_files_ = {"/etc/gitattributes", personal.attributes, info + "attributes"};
  attributes_.add_top_files(outer_attribute_files_);
  if (!may_be_sparse()) return;
  for (const std::string& path : special_entries().absent) {
    if (file_name(path) == Attributes::file_name) attributes_.add_unknown(parent_path(path));
  }
}

std::string Repository::list_index(const std::vector<std::string>& options) const {
  if (!is_present(work_tree_.git_directory + "/index")) return {};
  os::Command command = work_tree_.query({"ls-files", "-z"});
  command.words.insert(command.words.end(), options.begin(), options.end());
  os::Completed listed = os::run(std::move(command));
  if (listed.succeeded()) return std::move(listed.output);
  if (!refusal().empty()) return {};
  // Taking a damaged index for an empty one would pass over tracked files.
  fail("git cannot read the index of {}: {}\n  help: see what `git status` says there",
       work_tree_.top, split(listed.errors, '\n')[0]);
}

void Repository::prefetch() const {
  std::call_once(asked_for_tracked_, [this] {
    tracked_ = std::async(when_possible, [this] {
      tracked_text_ = list_index({"--cached"});
      return records_of(tracked_text_);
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

bool Repository::may_be_sparse() const {
  return is_present(work_tree_.git_directory + "/info/sparse-checkout");
}

const SpecialEntries& Repository::special_entries() const {
  std::call_once(asked_for_special_, [this] {
    const std::string listed = list_index({"--stage", "-t"});
    // Each is like "H 100644 HASH 0\tpath". S is for skip-worktree, and M for unmerged.
    for (const std::string_view entry : records_of(listed)) {
      const std::string_view path = entry.substr(entry.find('\t') + 1);
      if (entry.substr(2, 6) == "160000") special_.submodules.emplace_back(path);
      if (entry[0] == 'M') special_.unmerged.emplace_back(path);
      if (entry[0] == 'S' && !is_present(join_path(work_tree_.top, path))) {
        special_.absent.emplace_back(path);
      }
    }
  });
  return special_;
}

}  // namespace rewright::git
