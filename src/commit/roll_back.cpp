#include "commit/transaction.h"

namespace rewright::commit {
namespace {

/// The path that rolling the step back would take or overwrite in this phase, if any.
const std::string* path_at_stake(const tree::FileSystem& disk, const Step& step, Phase phase) {
  if (phase == Phase::placing && step.moves()) {
    return !step.removes() && step.has_fingerprints() && !disk.status(step.carrier()).exists()
               ? &step.to
               : nullptr;
  }
  const tree::Status parked = disk.status(step.parked);
  return parked.exists() && !parked.is_same_file(disk.status(step.from)) ? &step.from : nullptr;
}

void require_no_later_work(const Site& site, const Steps& steps, Phase phase) {
  std::vector<std::string> problems(steps.files.size());
  site.for_each(steps.files.size(), [&](size_t index, std::string& buffer) {
    const Step& step = steps.files[index];
    const std::string* path = path_at_stake(site.disk, step, phase);
    if (path != nullptr && examine(site.disk, step, *path, buffer) == Holding::other) {
      problems[index] = *path + " was edited since the run was interrupted";
    }
  });
  refuse_any(problems, "to keep that work, move it elsewhere and undo again");
}

void take_back_placed(const tree::FileSystem& disk, const Step& step) {
  if (!step.moves() || step.removes() || disk.status(step.carrier()).exists()) return;
  if (disk.status(step.to).kind != step.kind) return;
  // If `git clean` took the original, the new content is all that there is, and stands in for it.
  const bool is_spare = step.creates() || disk.status(step.parked).exists();
  disk.rename(step.to, is_spare ? step.staged : step.parked, tree::FileSystem::Occupied::refuse);
}

void restore_original(const tree::FileSystem& disk, const Step& step) {
  if (disk.status(step.parked).exists()) {
    disk.rename(step.parked, step.from, tree::FileSystem::Occupied::replace);
    disk.remove(step.parked);  // A rename between two links to one file does nothing.
  }
  disk.remove(step.staged);
}

}  // namespace

void roll_back(Site& site, Run& run, const Steps& steps) {
  const auto each_step = [&](void (*work)(const tree::FileSystem&, const Step&)) {
    site.for_each(steps.files.size(),
                  [&](size_t index, std::string&) { work(site.disk, steps.files[index]); });
  };
  if (run.phase == Phase::placing) {
    require_no_later_work(site, steps, Phase::placing);
    each_step(take_back_placed);
    change_directories(site.disk, steps.made, steps.removed);
    site.disk.sync({}, steps.touched_directories);
    site.journal.advance(run, run.direction, Phase::started);
  }
  require_no_later_work(site, steps, Phase::started);
  each_step(restore_original);
  site.disk.sync({}, steps.touched_directories);
}

}  // namespace rewright::commit
