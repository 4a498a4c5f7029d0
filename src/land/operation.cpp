#include "land/operation.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "rewright/commit/signals.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/tree/file_system.h"

namespace rewright::land {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view operation_file = "rewright-operation";
constexpr std::string_view draft_file = "rewright-draft";
constexpr size_t header_fields = 4;

std::string operation_path(const git::WorkTree& work_tree) {
  return join_path(work_tree.git_directory, operation_file);
}

std::string whole_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

bool is_unlinked(const os::Handle& file) {
  struct stat status {};
  return fstat(file.get(), &status) == 0 && status.st_nlink == 0;
}

}  // namespace

bool has_git_file(const git::WorkTree& work_tree, std::string_view name) {
  return access(join_path(work_tree.git_directory, name).c_str(), F_OK) == 0;
}

std::string read_git_file(const git::WorkTree& work_tree, std::string_view name) {
  return std::string(trim_right(whole_file(join_path(work_tree.git_directory, name))));
}

void write_git_file(const git::WorkTree& work_tree, const std::string& name,
                    std::string_view text) {
  const tree::FileSystem disk(work_tree.git_directory, work_tree.git_directory, {});
  const std::string draft(draft_file);
  disk.remove(draft);
  disk.create(draft, tree::Kind::file, text);
  disk.rename(draft, name, tree::FileSystem::Occupied::replace);
}

Operation::Operation(git::WorkTree work_tree, std::string name, git::Head start, std::string detail)
    : work_tree_(std::move(work_tree)),
      // Without O_CLOEXEC, so that a git that outlives this process keeps the lock.
      file_(open(operation_path(work_tree_).c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666)),
      name_(std::move(name)),
      start_(std::move(start)),
      detail_(std::move(detail)) {
  if (!file_ || flock(file_.get(), LOCK_EX) != 0) {
    throw tree::SystemError("create", operation_path(work_tree_), errno);
  }
  append({name_, start_.branch, start_.commit, detail_});
}

Operation::Operation(git::WorkTree work_tree, os::Handle file)
    : work_tree_(std::move(work_tree)), file_(std::move(file)), was_cut_short_(true) {
  const std::string content = whole_file(operation_path(work_tree_));
  const std::vector<std::string_view> fields = git::records_of(content);
  if (fields.size() < header_fields) return;
  name_ = fields[0];
  start_ = {std::string(fields[1]), git::Id(fields[2])};
  detail_ = fields[3];
  paths_.assign(fields.begin() + header_fields, fields.end());
}

std::optional<Operation> Operation::interrupted(const git::WorkTree& work_tree) {
  const std::string path = operation_path(work_tree);
  os::Handle file(open(path.c_str(), O_WRONLY | O_APPEND));
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) throw tree::SystemError("open", path, errno);
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && !is_unlinked(file)) {
    if (std::chrono::steady_clock::now() > deadline) {
      fail(
          "another rewright, or a git that it started, is at work in {}\n"
          "  help: wait for it; if there is none, remove {}",
          work_tree.top, path);
    }
    std::this_thread::sleep_for(20ms);
  }
  if (is_unlinked(file)) return std::nullopt;
  Operation found(work_tree, std::move(file));
  if (!found.name_.empty()) return found;
  found.finish();  // It was stopped before it could begin.
  return std::nullopt;
}

void Operation::append(const std::vector<std::string>& fields) const {
  const std::string text = git::as_records(fields);
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t size = write(file_.get(), rest.data(), rest.size());
    if (size < 0) throw tree::SystemError("write", operation_path(work_tree_), errno);
    rest.remove_prefix(static_cast<size_t>(size));
  }
}

void Operation::add_paths(const std::vector<std::string>& paths) {
  if (paths.empty()) return;
  append(paths);
  paths_.insert(paths_.end(), paths.begin(), paths.end());
}

bool Operation::run(const git::Words& arguments, const std::vector<std::string>& environment) {
  commit::SignalGuard::check();
  os::Command command = work_tree_.command(arguments);
  command.environment.insert(command.environment.end(), environment.begin(), environment.end());
  const os::Completed result = os::run_attached(std::move(command));
  if (result.succeeded()) return true;
  was_cut_short_ |= result.status > 128;
  commit::SignalGuard::check();
  if (result.status > 128) fail("git was ended by signal {}", result.status - 128);
  if (!result.errors.empty()) fail("{}", result.errors);
  return false;
}

void Operation::remove_stale_locks() const {
  if (!was_cut_short_) return;
  const std::string common = work_tree_.common_directory();
  std::vector<fs::path> locks = {common + "/packed-refs.lock", common + "/packed-refs.new",
                                 work_tree_.git_directory + "/reftable/tables.list.lock",
                                 common + "/reftable/tables.list.lock"};
  if (!start_.branch.empty()) locks.emplace_back(join_path(common, start_.branch + ".lock"));
  std::error_code error;
  for (const fs::path folder :
       {work_tree_.git_directory, work_tree_.git_directory + "/rebase-merge"}) {
    for (const auto& item : fs::directory_iterator(folder, error)) {
      if (item.path().extension() == ".lock") locks.push_back(item.path());
    }
  }
  // A lock from before the operation is another program's, and so is one that soon goes away.
  const auto began = fs::last_write_time(operation_path(work_tree_), error);
  std::map<fs::path, fs::file_time_type> stale;
  for (const fs::path& lock : locks) {
    const auto made = fs::last_write_time(lock, error);
    if (!error && made >= began) stale[lock] = made;
  }
  if (!stale.empty()) std::this_thread::sleep_for(300ms);
  for (const auto& [lock, made] : stale) {
    if (fs::last_write_time(lock, error) == made) fs::remove(lock, error);
  }
}

void Operation::finish() const {
  // A kill may have left one.
  unlink(join_path(work_tree_.git_directory, draft_file).c_str());
  const std::string path = operation_path(work_tree_);
  if (unlink(path.c_str()) != 0 && errno != ENOENT) throw tree::SystemError("remove", path, errno);
}

}  // namespace rewright::land
