#include "commit/journal.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "rewright/os/host.h"
#include "rewright/text/path.h"

namespace rewright::commit {
namespace {

using tree::FileSystem;

constexpr size_t runs_kept = 10;
constexpr size_t root_key_size = 16;
constexpr const char* folder_name = "rewright";
constexpr std::string_view undo_prefix = "undo-";
constexpr std::array<std::string_view, 4> phase_names = {"started", "placing", "finishing", "done"};

std::string default_state_home() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return normalize_path(state);
  const char* variable = std::getenv("HOME");
  const std::optional<std::string> home =
      variable != nullptr && variable[0] == '/' ? variable : os::home_directory();
  if (!home) fail("there is no home directory for the journal\n  help: set XDG_STATE_HOME");
  return normalize_path(join_path(*home, ".local/state"));
}

std::string path_of(const Run& run) {
  return fmt::format("{}/{}.{}.{}{}", folder_name, run.root_key, run.number,
                     run.direction == Direction::undo ? undo_prefix : "",
                     phase_names.at(static_cast<size_t>(run.phase)));
}

/// The run, if the name has the form KEY.NUMBER.STATE with a state that this release knows.
std::optional<Run> parse_run(std::string_view name) {
  if (name.size() <= root_key_size) return std::nullopt;
  Run run{std::string(name.substr(0, root_key_size))};
  std::from_chars(name.data() + root_key_size + 1, name.data() + name.size(), run.number);
  for (const Direction direction : {Direction::apply, Direction::undo}) {
    for (const Phase phase : {Phase::started, Phase::placing, Phase::finishing, Phase::done}) {
      if (direction == Direction::undo && phase == Phase::done) continue;
      run.direction = direction;
      run.phase = phase;
      if (file_name(path_of(run)) == name) return run;
    }
  }
  return std::nullopt;
}

}  // namespace

Journal::Journal(const tree::Root& root, const Options& options)
    : root_(root.path), work_tree_(root.work_tree), home_(root.git_directory), hook_(options.hook) {
  if (home_.empty()) {
    home_ = options.state_home.empty() ? default_state_home() : options.state_home;
  } else {
    // Relative, so that the journal of a repository that was moved or copied goes with it.
    root_ = relative_path(root.path, root.work_tree);
  }
  root_key_ = fmt::format("{:016x}", tree::fingerprint(root_).hash_low);
  if (access(home_.c_str(), F_OK) == 0) disk_ = std::make_unique<FileSystem>(home_, home_, hook_);
}

std::string Journal::folder() const { return join_path(home_, folder_name); }

std::vector<std::string> Journal::file_names() const {
  if (!disk_ || disk_->status(folder_name).kind != tree::Kind::directory) return {};
  return disk_->list(folder_name);
}

std::vector<Run> Journal::runs() const {
  std::vector<Run> found;
  for (const std::string& name : file_names()) {
    if (!name.starts_with(root_key_ + ".")) continue;
    const std::optional<Run> run = parse_run(name);
    if (!run) {
      fail(
          "the journal {}/{} is unknown to this release\n  help: use a newer rewright, or remove "
          "the file",
          folder(), name);
    }
    found.push_back(*run);
  }
  std::sort(found.begin(), found.end(),
            [](const Run& a, const Run& b) { return a.number < b.number; });
  return found;
}

std::optional<Run> Journal::last() const {
  const std::vector<Run> found = runs();
  if (found.empty()) return std::nullopt;
  return found.back();
}

std::optional<std::string> Journal::unfinished_overlapping_root() const {
  for (const std::string& name : file_names()) {
    const std::optional<Run> run = parse_run(name);
    if (!run || run->root_key == root_key_ || run->phase == Phase::done) continue;
    std::string other;
    try {
      other = load(*run).root;
    } catch (const Error&) {
      continue;  // It has ended meanwhile, or is for its own root to complain about.
    }
    std::string path = normalize_path(join_path(work_tree_, other));
    if ((is_within(other, root_) || is_within(root_, other)) && access(path.c_str(), F_OK) == 0) {
      return path;
    }
  }
  return std::nullopt;
}

Record Journal::load(const Run& run) const {
  std::string bytes;
  disk_->read(path_of(run), tree::Kind::file, bytes);
  try {
    Record record = decode(bytes);
    if (run.root_key == root_key_ && record.root != root_) fail("belongs to another root");
    return record;
  } catch (const Error& error) {
    reject(run, error.what());
  }
}

void Journal::reject(const Run& run, std::string_view reason) const {
  fail(
      "the journal {}/{} {}\n  help: nothing was changed; to give up undoing that run, remove the "
      "file{}",
      home_, path_of(run), reason,
      run.phase == Phase::done ? ""
                               : "; its originals are the files named .rewright-*.old in the tree");
}

Run Journal::next() const {
  const std::optional<Run> previous = last();
  return {root_key_, previous ? previous->number + 1 : 1};
}

void Journal::make_folder() {
  if (!disk_) {
    FileSystem::make_private_directories(home_, hook_);
    disk_ = std::make_unique<FileSystem>(home_, home_, hook_);
  }
  if (disk_->status(folder_name).kind == tree::Kind::directory) return;
  // Whoever may write to a repository may keep a journal there; each record is private.
  tree::Attributes attributes = disk_->directory_attributes("");
  if (work_tree_.empty()) attributes = {0700, geteuid(), getegid(), {}};
  disk_->make_directory(folder_name, attributes);
  disk_->sync({}, {""});
}

void Journal::store(const Run& run, const Record& record) {
  make_folder();
  const std::string draft = fmt::format("{}/draft.{}", folder_name, root_key_);
  disk_->remove(draft);
  try {
    disk_->create(draft, tree::Kind::file, encode(record));
    disk_->sync({draft}, {folder_name});
    disk_->rename(draft, path_of(run), FileSystem::Occupied::replace);
  } catch (const Error&) {
    disk_->remove(draft);
    throw;
  }
  disk_->sync({}, {folder_name});
}

void Journal::advance(Run& run, Direction direction, Phase phase) {
  Run advanced{run.root_key, run.number, direction, phase};
  disk_->rename(path_of(run), path_of(advanced), FileSystem::Occupied::replace);
  run = std::move(advanced);
  disk_->sync({}, {folder_name});
}

void Journal::remove(const Run& run) {
  if (!disk_) return;
  disk_->remove(path_of(run));
  disk_->sync({}, {folder_name});
}

void Journal::prune() {
  const std::vector<Run> found = runs();
  for (size_t index = 0; index + runs_kept < found.size(); ++index) {
    disk_->remove(path_of(found[index]));
  }
}

}  // namespace rewright::commit
