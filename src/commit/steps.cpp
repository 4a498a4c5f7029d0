#include "commit/steps.h"

#include <algorithm>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::commit {
namespace {

bool lists(const std::vector<Directory>& sorted, std::string_view path) {
  return std::ranges::binary_search(sorted, path, std::less<>(), &Directory::path);
}

}  // namespace

Steps::Steps(const Record& record, Direction direction)
    : removed(record.removed), made(record.made) {
  if (direction == Direction::undo) std::swap(removed, made);
  std::set<std::string, std::less<>> touched;
  const auto touch = [&](std::string_view directory) {
    if (!touched.contains(directory)) touched.emplace(directory);
  };
  files.reserve(record.entries.size());
  for (const Entry& entry : record.entries) {
    Step step{files.size(),
              entry.path,
              entry.new_path,
              entry.kind,
              entry.before,
              entry.after,
              entry.before != entry.after};
    if (direction == Direction::undo) {
      std::swap(step.from, step.to);
      std::swap(step.before, step.after);
    }
    step.rewrites |= step.creates();
    // As near as can be, to be on the same file system and need no other permission.
    std::string_view near = parent_path(step.path());
    while ((step.moves() && lists(removed, near)) || (step.creates() && lists(made, near))) {
      near = parent_path(near);
    }
    const std::string stem =
        join_path(near, fmt::format(".rewright-{:016x}-{}", record.id, step.index));
    step.parked = stem + ".old";
    step.staged = stem + ".new";
    for (const auto directory :
         {near, parent_path(step.path()), parent_path(step.removes() ? step.from : step.to)}) {
      touch(directory);
    }
    files.push_back(std::move(step));
  }
  for (const std::vector<Directory>* directories : {&removed, &made}) {
    for (const Directory& directory : *directories) {
      touch(directory.path);
      touch(parent_path(directory.path));
    }
  }
  touched_directories.assign(touched.begin(), touched.end());
}

bool Steps::changes_paths() const {
  return !removed.empty() || !made.empty() || std::ranges::any_of(files, &Step::moves);
}

Holding examine(const tree::FileSystem& disk, const Step& step, const std::string& path,
                std::string& content) {
  const tree::Status status = disk.status(path);
  if (!status.exists()) return Holding::nothing;
  if (status.kind != step.kind || !step.has_fingerprints()) return Holding::other;
  if (step.kind == tree::Kind::file && status.size != step.before.size &&
      status.size != step.after.size) {
    return Holding::other;
  }
  disk.read(path, step.kind, content);
  const tree::Fingerprint found = tree::fingerprint(content);
  if (found == step.before) return Holding::before;
  return found == step.after ? Holding::after : Holding::other;
}

std::vector<std::string> change_directories(const tree::FileSystem& disk,
                                            const std::vector<Directory>& removed,
                                            const std::vector<Directory>& made) {
  std::vector<std::string> notices;
  for (size_t left = removed.size(); left > 0; --left) {
    const std::string& path = removed[left - 1].path;
    if (!disk.remove_directory(path) && !lists(made, path)) {
      notices.push_back(fmt::format("{} stays, since it holds other files", path));
    }
  }
  for (const Directory& directory : made) {
    const tree::FileSystem::Losses losses =
        disk.make_directory(directory.path, directory.attributes);
    if (!losses.empty()) {
      notices.push_back(fmt::format("{} did not keep its {}", directory.path, join(losses, ", ")));
    }
  }
  return notices;
}

}  // namespace rewright::commit
