#include "commit/site.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/tree/parallel.h"

namespace rewright::commit {
namespace {

constexpr size_t remarks_shown = 10;

/// Locking a directory leaves no file behind, and ends with the process. In git, all roots of a
/// work tree share the lock, since they may overlap.
std::unique_ptr<const tree::FileSystem> take_lock(const tree::Root& root, const Options& options) {
  const std::string& path = root.git_directory.empty() ? root.path : root.git_directory;
  auto lock = std::make_unique<const tree::FileSystem>(path, path, options.hook);
  lock->lock([&] {
    if (options.on_wait) {
      options.on_wait(fmt::format("waiting for another run in {} to finish", root.path));
    }
  });
  return lock;
}

}  // namespace

Site::Site(const tree::Root& where, Options chosen)
    : root(where),
      options(std::move(chosen)),
      disk(where.path, "", options.hook),
      lock(take_lock(root, options)),
      journal(root, options) {
  const std::optional<Run> own = journal.last();
  if (own && own->phase != Phase::done) return;
  if (const std::optional<std::string> other = journal.unfinished_overlapping_root()) {
    fail(
        "a run in {} was interrupted\n  help: run `rewright undo --root .` in that directory first",
        *other);
  }
}

void Site::require_allowed(const Record& record) const {
  std::vector<std::string> forbidden;
  for (const std::string& path : {root.git_directory, journal.folder()}) {
    if (is_within(path, root.path)) forbidden.push_back(relative_path(path, root.path));
  }
  const auto require = [&](const std::string& path) {
    if (!is_safe_path(path) || std::ranges::any_of(forbidden, [&](const std::string& folder) {
          return is_within(path, folder);
        })) {
      fail("cannot change {}: a run never writes outside its root, or to git's files or its own",
           path);
    }
  };
  for (const Entry& entry : record.entries) {
    if (!entry.is_new()) require(entry.path);
    require(entry.new_path);
  }
  for (const Directory& directory : record.removed) require(directory.path);
  for (const Directory& directory : record.made) require(directory.path);
}

void Site::for_each(size_t count,
                    const std::function<void(size_t index, std::string& buffer)>& work) const {
  const unsigned threads = std::max(options.threads, 1U);
  std::vector<std::string> buffers(threads);
  tree::parallel_for(count, threads,
                     [&](size_t index, unsigned worker) { work(index, buffers[worker]); });
}

std::vector<std::string> first_remarks(const std::vector<std::string>& remarks) {
  std::vector<std::string> shown;
  size_t count = 0;
  for (const std::string& remark : remarks) {
    if (!remark.empty() && ++count <= remarks_shown) shown.push_back(remark);
  }
  if (count > shown.size()) shown.push_back(fmt::format("and {} more", count - shown.size()));
  return shown;
}

void refuse_any(const std::vector<std::string>& problems, std::string_view advice) {
  const std::vector<std::string> shown = first_remarks(problems);
  if (!shown.empty()) fail("{}\n  help: {}", join(shown, "\n  "), advice);
}

}  // namespace rewright::commit
