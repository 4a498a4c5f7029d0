#include "rewright/git/status.h"

#include <algorithm>
#include <future>

#include "rewright/git/history.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::git {
namespace {

std::string query_output(const WorkTree& work_tree, const Words& arguments) {
  os::Completed result = os::run(work_tree.query(arguments));
  if (!result.succeeded()) fail_as_git_did(arguments.front(), result);
  return std::move(result.output);
}

std::string_view after_words(std::string_view line, size_t count) {
  for (; count > 0; --count) line.remove_prefix(line.find(' ') + 1);
  return line;
}

}  // namespace

std::string Head::short_name() const {
  constexpr std::string_view branches = "refs/heads/";
  return branch.starts_with(branches) ? branch.substr(branches.size()) : "HEAD";
}

Head head_of(const WorkTree& work_tree) {
  const std::optional<Id> commit = find_commit(work_tree, "HEAD");
  if (!commit) fail("this branch has no commit yet\n  help: commit the files as they are first");
  return {answer_of(work_tree, {"symbolic-ref", "-q", "HEAD"}), *commit};
}

std::vector<std::string> changed_files(const WorkTree& work_tree) {
  const std::string output =
      query_output(work_tree, {"status", "--porcelain=v2", "-z", "--untracked-files=no",
                               "--no-renames", "--ignore-submodules=dirty"});
  std::vector<std::string> paths;
  // Each is like "1 .M N... MODE MODE MODE ID ID path". An unmerged one has two more words.
  for (const std::string_view entry : records_of(output)) {
    if (entry.starts_with('#') || entry.starts_with("1 .M S")) continue;
    paths.emplace_back(after_words(entry, entry.starts_with('u') ? 10 : 8));
  }
  return paths;
}

std::vector<std::string> overlooked_files(const WorkTree& work_tree) {
  const std::string output = query_output(work_tree, {"ls-files", "-z", "-v"});
  std::vector<std::string> paths;
  for (const std::string_view entry : records_of(output)) {
    if (entry[0] == 'S' || is_lower(entry[0])) paths.emplace_back(entry.substr(2));
  }
  return paths;
}

std::map<std::string, std::string> renames_since(const WorkTree& work_tree, const Id& commit) {
  const std::string output = output_of(
      work_tree, {"diff-index", "-z", "-M", "--name-status", "--diff-filter=R", commit, "--"});
  const std::vector<std::string_view> records = records_of(output);
  std::map<std::string, std::string> old_paths;
  for (size_t at = 0; at + 2 < records.size(); at += 3) {
    old_paths.emplace(records[at + 2], records[at + 1]);
  }
  return old_paths;
}

CleanFiles::CleanFiles(const Repository& repository) : repository_(repository) {
  const WorkTree& work_tree = repository.work_tree();
  std::future<std::string> comparing = std::async(std::launch::async | std::launch::deferred, [&] {
    return query_output(work_tree, {"diff-files", "-z", "--name-only", "--ignore-submodules"});
  });
  index_ = query_output(work_tree, {"ls-files", "-z", "--stage", "-v"});
  const std::string changed_text = comparing.get();
  const std::vector<std::string_view> changed = records_of(changed_text);
  // Each is like "H 100644 ID 0\tpath". Another letter means that git does not watch the file.
  for (const std::string_view entry : records_of(index_)) {
    const size_t tab = entry.find('\t');
    const std::string_view path = entry.substr(tab + 1);
    const bool is_clean = entry[0] == 'H' && !std::ranges::binary_search(changed, path);
    if (is_clean) blobs_.emplace_back(path, Span{9, tab - 2}.of(entry));
    if (file_name(path) != Attributes::file_name) continue;
    if (is_clean) {
      repository.attributes().add_folder(parent_path(path));
    } else {
      repository.attributes().add_unknown(parent_path(path));
    }
  }
}

bool CleanFiles::holds(std::string_view path, const Id& blob) const {
  return std::ranges::binary_search(blobs_, std::pair(path, std::string_view(blob))) &&
         !repository_.attributes().may_have(Attributes::Topic::any, path);
}

}  // namespace rewright::git
