#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rewright/plan/plan.h"
#include "rewright/text/error.h"
#include "rewright/tree/call_hook.h"
#include "rewright/tree/disk_tree.h"

// Writes a plan to the disk, whole or not at all, and takes it back. See docs/journal.md.
namespace rewright::commit {

struct Options {
  /// Also take files that are read-only, or whose owner or attributes cannot be kept.
  bool force = false;
  unsigned threads = 1;
  /// Go on ignoring SIGINT, SIGTERM and SIGHUP after a success. For a program that is about to end,
  /// which would otherwise seem to have been stopped with nothing changed.
  bool keeps_signals_off = false;
  /// Called with a message for the user before waiting for another run to end.
  std::function<void(const std::string&)> on_wait;
  /// Holds the journals of roots outside git. When empty, $XDG_STATE_HOME or its default.
  std::string state_home;
  tree::CallHook hook;
};

struct Outcome {
  size_t files = 0;                  ///< Files and symlinks that were changed or put back.
  std::vector<std::string> notices;  ///< They quote paths as they are.
  size_t missing = 0;  ///< Files of an interrupted run that were removed since, and stay lost.
};

/// A signal stopped the run, and all was put back. The program should print the message and then
/// raise the signal again, so that a shell script around it stops too.
class Interrupted : public Error {
 public:
  Interrupted(const std::string& message, int signal) : Error(message), signal_(signal) {}
  int signal() const { return signal_; }

 private:
  int signal_;
};

struct Site;

/// The sole right to change a root. Take it before planning, so that the plan sees the whole
/// result of the run before.
class Writer {
 public:
  /// Waits for the lock. Throws Error when an interrupted run has yet to be undone.
  Writer(const tree::Root& root, Options options);
  ~Writer();

  /// Throws Error with the tree as it was, or else with a message that says to run `undo`.
  /// Without changes it writes nothing, not even a journal.
  Outcome apply(const std::vector<plan::Change>& changes);

 private:
  std::unique_ptr<Site> site_;
};

/// The root, this one or one that overlaps it, of a run that was interrupted or is still writing.
/// It takes no lock.
std::optional<std::string> unfinished_root(const tree::Root& root);

/// Tells the run that undo() would take back from every other. It takes no lock.
std::optional<uint64_t> last_run_id(const tree::Root& root);

/// Takes back the last run in the root, finished or interrupted. Throws Error, changing nothing,
/// when there is none or when a file was edited since.
Outcome undo(const tree::Root& root, Options options);

}  // namespace rewright::commit
