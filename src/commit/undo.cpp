#include <algorithm>
#include <map>

#include "commit/transaction.h"
#include "rewright/commit/commit.h"

namespace rewright::commit {
namespace {

/// Drops the moves that are taken back already, as by `git checkout` and `git clean`: the original
/// is at its old path, and the new path is free or holds another such original.
void drop_reverted_moves(const Site& site, Steps& steps) {
  std::vector<char> is_back(steps.files.size());
  std::vector<char> is_vacated(steps.files.size());
  site.for_each(steps.files.size(), [&](size_t index, std::string& content) {
    const Step& step = steps.files[index];
    if (step.removes()) {
      is_back[index] = is_vacated[index] = static_cast<char>(!site.disk.status(step.from).exists());
      return;
    }
    if (!step.moves() || site.disk.status(step.to).kind != step.kind) return;
    const Holding holding = examine(site.disk, step, step.to, content);
    const Holding original = step.rewrites ? Holding::after : Holding::before;
    const tree::Kind left = site.disk.status(step.from).kind;
    is_vacated[index] =
        static_cast<char>(left == tree::Kind::missing || left == tree::Kind::directory);
    // Without a fingerprint, only the free path tells that it has gone back.
    is_back[index] =
        step.has_fingerprints() ? static_cast<char>(holding == original) : is_vacated[index];
  });

  // In a chain or a swap of files with one content, each is back only if the next one is.
  std::map<std::string_view, size_t> unexplained;
  for (size_t index = 0; index < steps.files.size(); ++index) {
    if (is_back[index] != 0 && is_vacated[index] == 0) unexplained[steps.files[index].from] = index;
  }
  std::map<std::string_view, size_t> returns_to;
  for (size_t index = 0; index < steps.files.size(); ++index) {
    if (is_back[index] != 0) returns_to[steps.files[index].to] = index;
  }
  for (const auto& [path, first] : unexplained) {
    if (returns_to.contains(path)) continue;
    for (auto next = unexplained.find(path);
         next != unexplained.end() && is_back[next->second] != 0;
         next = unexplained.find(steps.files[next->second].to)) {
      is_back[next->second] = 0;
    }
  }
  std::erase_if(steps.files, [&](const Step& step) { return is_back[step.index] != 0; });
}

/// Checks that each file is as the run left it. What is back as it was already, as after
/// `git checkout`, needs no rewriting.
void fit_to_disk(const Site& site, const Run& run, const Record& record, Steps& steps) {
  std::vector<std::string> problems(steps.files.size());
  site.for_each(steps.files.size(), [&](size_t index, std::string& content) {
    Step& step = steps.files[index];
    const Holding holding = examine(site.disk, step, step.from, content);
    if (holding == Holding::nothing) {
      problems[index] = step.from + " was removed since the run";
    } else if (holding == Holding::other) {
      if (step.has_fingerprints() || site.disk.status(step.from).kind != step.kind) {
        problems[index] = step.from + " was edited since the run";
      }
    } else if (holding == Holding::after) {
      step.before = step.after;
    } else if (step.rewrites &&
               tree::fingerprint(record.entries[index].reverse.apply(content)) != step.after) {
      site.journal.reject(run, "is damaged (its edits do not give the original)");
    }
  });
  refuse_any(problems, "nothing was changed; undo needs the files as the run left them");
  std::erase_if(steps.files,
                [](const Step& step) { return !step.moves() && step.before == step.after; });
}

Outcome undo_finished(Site& site, Run& run, const Record& record) {
  Steps steps(record, Direction::undo);
  drop_reverted_moves(site, steps);
  fit_to_disk(site, run, record, steps);
  return transact(
      site, run, steps,
      [&](const Step& step, std::string_view content) {
        return step.before == step.after ? std::string(content)
                                         : record.entries[step.index].reverse.apply(content);
      },
      [&] { site.journal.advance(run, Direction::undo, Phase::started); });
}

/// After a roll-back, the edits that are still there because their parked originals were lost.
Record leftover_edits(const Site& site, const Record& record, const Steps& steps) {
  Record leftover{record.root, record.id};
  std::string content;
  for (const Step& step : steps.files) {
    if (step.discards() && examine(site.disk, step, step.from, content) == Holding::after) {
      leftover.entries.push_back(record.entries[step.index]);
      leftover.entries.back().new_path = step.from;
    }
  }
  return leftover;
}

/// `place` is where each file belongs now.
void note_missing_files(const Site& site, const Steps& steps, const std::string Step::*place,
                        Outcome& outcome) {
  std::vector<std::string> lost;
  for (const Step& step : steps.files) {
    if (!(step.*place).empty() && !site.disk.status(step.*place).exists()) {
      lost.push_back(step.*place + " is missing: it was removed after the interruption");
    }
  }
  outcome.missing = lost.size();
  outcome.files -= lost.size();
  for (std::string& notice : first_remarks(lost)) outcome.notices.push_back(std::move(notice));
}

Outcome undo_interrupted(Site& site, Run& run, const Record& record, const Steps& steps) {
  roll_back(site, run, steps);
  Outcome outcome{steps.files.size(), {}};
  const Record leftover = leftover_edits(site, record, steps);
  if (leftover.entries.empty()) {
    site.journal.remove(run);
  } else {
    site.journal.store(run, leftover);
    site.journal.advance(run, Direction::apply, Phase::done);
    outcome.notices = undo_finished(site, run, leftover).notices;
  }
  note_missing_files(site, steps, &Step::from, outcome);
  return outcome;
}

}  // namespace

std::optional<std::string> unfinished_root(const tree::Root& root) {
  try {
    const Journal journal(root, {});
    const std::optional<Run> last = journal.last();
    if (last && last->phase != Phase::done) return root.path;
    return journal.unfinished_overlapping_root();
  } catch (const Error&) {
    return std::nullopt;  // Who only reads the tree needs no right to the journal.
  }
}

std::optional<uint64_t> last_run_id(const tree::Root& root) {
  const Journal journal(root, {});
  const std::optional<Run> last = journal.last();
  return last ? std::optional(journal.load(*last).id) : std::nullopt;
}

Outcome undo(const tree::Root& root, Options options) {
  options.force = true;  // Whatever the run was allowed to change, it may change back.
  Site site(root, std::move(options));
  std::optional<Run> last = site.journal.last();
  if (!last)
    fail("there is no run to undo in {}\n  help: if the run had a --root, give the same one",
         root.path);
  Run& run = *last;
  const Record record = site.journal.load(run);
  site.require_allowed(record);

  if (run.phase != Phase::done) {
    const Steps steps(record, run.direction);
    if (run.phase == Phase::finishing) {
      finish(site, run, steps);
      if (run.direction == Direction::undo) {
        Outcome outcome{steps.files.size(), {}};
        note_missing_files(site, steps, &Step::to, outcome);
        return outcome;
      }
    } else if (run.direction == Direction::apply) {
      return undo_interrupted(site, run, record, steps);
    } else {
      roll_back(site, run, steps);
      site.journal.advance(run, Direction::apply, Phase::done);
    }
  }
  return undo_finished(site, run, record);
}

}  // namespace rewright::commit
