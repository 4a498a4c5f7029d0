#include "commit/transaction.h"

#include <algorithm>
#include <cerrno>
#include <unordered_set>

#include "rewright/commit/signals.h"
#include "rewright/text/ascii.h"
#include "rewright/tree/parallel.h"

namespace rewright::commit {
namespace {

using Occupied = tree::FileSystem::Occupied;

void require_free_destinations(const Site& site, const Steps& steps) {
  std::unordered_set<std::string_view> vacated;
  for (const Step& step : steps.files) {
    if (step.moves()) vacated.insert(step.from);
  }
  for (const Directory& directory : steps.removed) vacated.insert(directory.path);

  std::vector<std::string> problems(steps.files.size());
  site.for_each(steps.files.size(), [&](size_t index, std::string&) {
    const Step& step = steps.files[index];
    if (!step.moves() || step.removes() || vacated.contains(step.to)) return;
    const tree::Status there = site.disk.status(step.to);
    if (step.creates()) {
      if (there.exists()) problems[index] = fmt::format("cannot create {}, which exists", step.to);
      return;
    }
    // Where names have no case, a file can be in its own way.
    if (there.exists() && !there.is_same_file(site.disk.status(step.from))) {
      problems[index] = fmt::format("cannot move {} to {}, which exists", step.from, step.to);
    }
  });
  for (const Directory& directory : steps.made) {
    const tree::Status there = site.disk.status(directory.path);
    if (there.exists() && there.kind != tree::Kind::directory &&
        !vacated.contains(directory.path)) {
      problems.push_back(fmt::format("{} is not a directory", directory.path));
    }
  }
  refuse_any(problems, "nothing was changed; move away what is in the way");
}

bool has_same_content(const tree::Status& now, const tree::Status& then) {
  return now.is_same_file(then) && now.size == then.size && now.modified == then.modified;
}

/// The forward path, up to the point of no return.
class Transaction {
 public:
  Transaction(Site& site, const Steps& steps, const Rewrite& rewrite)
      : site_(site),
        disk_(site.disk),
        steps_(steps),
        rewrite_(rewrite),
        originals_(steps.files.size()),
        remarks_(steps.files.size()) {}

  std::vector<std::string> carry_out(Run& run) {
    each_step([&](size_t index, std::string& buffer) { stage(index, buffer); });
    sync_staged();
    each_step([&](size_t index, std::string&) { park(index); });
    if (steps_.changes_paths()) {
      advance(run, Phase::placing);
      for (std::string& notice : change_directories(disk_, steps_.removed, steps_.made)) {
        remarks_.push_back(std::move(notice));
      }
      each_step([&](size_t index, std::string&) { place(steps_.files[index]); });
    }
    each_step([&](size_t index, std::string&) { require_original_untouched(index); });
    advance(run, Phase::finishing);
    return first_remarks(remarks_);
  }

 private:
  /// Reports a failure by the user's file, and not by a temporary one.
  void each_step(const std::function<void(size_t, std::string&)>& work) const {
    site_.for_each(steps_.files.size(), [&](size_t index, std::string& buffer) {
      SignalGuard::check();
      try {
        working_on(steps_.files[index].path(), [&] { work(index, buffer); });
      } catch (const tree::SystemError& error) {
        const Step& step = steps_.files[index];
        std::string reason = error.reason();
        if (error.code() == EACCES) reason += " (its directory must be writable)";
        if (error.code() == EXDEV) reason = "that would cross a mount point";
        if (step.creates()) fail("cannot create {}: {}", step.to, reason);
        if (step.removes()) fail("cannot remove {}: {}", step.from, reason);
        if (step.moves()) fail("cannot move {} to {}: {}", step.from, step.to, reason);
        fail("cannot write {}: {}", step.from, reason);
      }
    });
  }

  void stage(size_t index, std::string& content) {
    const Step& step = steps_.files[index];
    if (step.creates()) return disk_.create_ordinary(step.staged, rewrite_(step, ""));
    if (!step.discards()) return;
    tree::Attributes attributes;
    originals_[index] = disk_.read(step.from, step.kind, content, &attributes);
    if (tree::fingerprint(content) != step.before) fail_as_changed(step.from);
    if (step.removes()) return;
    const tree::FileSystem::Losses losses =
        disk_.create(step.staged, step.kind, rewrite_(step, content), &attributes);
    if (!losses.empty() && !site_.options.force) {
      fail("cannot keep the {} of {}\n  help: run as its owner, or use --force", join(losses, ", "),
           step.from);
    }
    if (!losses.empty()) {
      remarks_[index] = fmt::format("{} did not keep its {}", step.from, join(losses, ", "));
    } else if (originals_[index].links > 1) {
      remarks_[index] =
          fmt::format("{} had other hard links; they keep the old content", step.from);
    }
  }

  /// No name may lead to new content before that is on the disk.
  void sync_staged() const {
    std::vector<std::string> staged;
    for (const Step& step : steps_.files) {
      if (step.rewrites) staged.push_back(step.staged);
    }
    if (!staged.empty()) disk_.sync(staged, steps_.touched_directories);
  }

  void park(size_t index) const {
    const Step& step = steps_.files[index];
    if (step.creates()) return;
    const tree::Status now = disk_.status(step.from);
    const tree::Status& then = originals_[index];
    // Parking another link to the same file changes ctime too.
    const bool unchanged = has_same_content(now, then) && now.mode == then.mode &&
                           (now.changed == then.changed || then.links > 1);
    if (now.kind != step.kind || (step.discards() && !unchanged)) fail_as_changed(step.from);

    // With a link, a file that stays is never missing, not even for a moment.
    if (step.moves() || !disk_.link(step.from, step.parked)) {
      disk_.rename(step.from, step.parked, Occupied::refuse);
    }
    if (!step.moves()) disk_.rename(step.staged, step.from, Occupied::replace);
  }

  void place(const Step& step) const {
    if (step.moves() && !step.removes()) disk_.rename(step.carrier(), step.to, Occupied::refuse);
  }

  /// A program that has the file open writes to the parked original.
  void require_original_untouched(size_t index) const {
    const Step& step = steps_.files[index];
    if (step.discards() && !has_same_content(disk_.status(step.parked), originals_[index])) {
      fail_as_changed(step.from);
    }
  }

  void advance(Run& run, Phase phase) const {
    disk_.sync({}, steps_.touched_directories);
    SignalGuard::check();
    site_.journal.advance(run, run.direction, phase);
  }

  Site& site_;
  const tree::FileSystem& disk_;
  const Steps& steps_;
  const Rewrite& rewrite_;
  std::vector<tree::Status> originals_;
  std::vector<std::string> remarks_;
};

/// Leaves the tree and the journal as they were before the transaction.
void abandon(Site& site, Run& run, const Steps& steps, std::string_view cause) {
  if (run.phase == Phase::done) return;
  try {
    if (run.phase == Phase::finishing) site.journal.advance(run, run.direction, Phase::placing);
    roll_back(site, run, steps);
    if (run.direction == Direction::apply) {
      site.journal.remove(run);
    } else {
      site.journal.advance(run, Direction::apply, Phase::done);
    }
  } catch (const std::exception& error) {
    fail(
        "{}\n  putting everything back failed too: {}\n  help: nothing is lost; once that is "
        "mended, "
        "run "
        "`rewright undo`",
        cause, error.what());
  }
}

}  // namespace

void fail_as_changed(const std::string& path) {
  fail("{} changed during the run\n  help: run it again", path);
}

Outcome transact(Site& site, Run& run, const Steps& steps, const Rewrite& rewrite,
                 const std::function<void()>& begin) {
  require_free_destinations(site, steps);
  SignalGuard guard;
  Outcome outcome{steps.files.size(), {}};
  try {
    begin();
    outcome.notices = Transaction(site, steps, rewrite).carry_out(run);
  } catch (const Interrupted& stop) {
    abandon(site, run, steps, stop.what());
    throw Interrupted(fmt::format("{}\n  note: nothing was changed", stop.what()), stop.signal());
  } catch (const std::bad_alloc&) {
    abandon(site, run, steps, "out of memory");
    throw;
  } catch (const std::exception& error) {
    abandon(site, run, steps, error.what());
    fail("{}\n  note: nothing was changed", error.what());
  }
  if (site.options.keeps_signals_off) guard.keep();
  try {
    finish(site, run, steps);
  } catch (const std::exception& error) {
    outcome.notices.push_back(
        fmt::format("all changes were made, but tidying up failed ({}); `rewright undo` is needed "
                    "before the next apply",
                    error.what()));
  }
  return outcome;
}

void finish(Site& site, Run& run, const Steps& steps) {
  // Freeing a file's blocks can wait for the disk, so more threads than cores pay off.
  const unsigned threads = site.options.threads > 1 ? std::max(site.options.threads, 8U) : 1;
  tree::parallel_for(steps.files.size(), threads, [&](size_t index, unsigned) {
    if (steps.files[index].discards()) site.disk.remove(steps.files[index].parked);
  });
  site.disk.sync({}, steps.touched_directories);
  if (run.direction == Direction::undo) {
    site.journal.remove(run);
  } else {
    site.journal.advance(run, Direction::apply, Phase::done);
    site.journal.prune();
  }
}

}  // namespace rewright::commit
