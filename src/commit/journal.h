#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commit/record.h"
#include "rewright/commit/commit.h"

namespace rewright::commit {

enum class Direction : bool { apply, undo };

/// How far a transaction has come, which tells how to read the temporary files that it left.
enum class Phase : uint8_t {
  started,    ///< New files are staged, and originals parked.
  placing,    ///< All that moves is parked; directories change, and files take their new paths.
  finishing,  ///< The tree is changed for good, and the parked originals are being removed.
  done,       ///< Only an apply gets here: a finished undo leaves no record.
};

/// A record on disk. All of this is in its file's name.
struct Run {
  std::string root_key;
  uint64_t number = 0;
  Direction direction = Direction::apply;
  Phase phase = Phase::started;
};

/// The records of one root's last runs. Each change to it is durable when the call returns.
class Journal {
 public:
  Journal(const tree::Root& root, const Options& options);

  /// The root as a record names it.
  const std::string& root() const { return root_; }
  /// The absolute path of the folder that holds the records.
  std::string folder() const;

  std::optional<Run> last() const;
  /// The root of an unfinished run in a directory above or below this one.
  std::optional<std::string> unfinished_overlapping_root() const;
  Record load(const Run& run) const;
  /// Throws the Error for a record that cannot be used. `reason` reads on from its name.
  [[noreturn]] void reject(const Run& run, std::string_view reason) const;

  /// The run that would come next. Nothing is written.
  Run next() const;
  /// Writes the run's record, or replaces it.
  void store(const Run& run, const Record& record);
  /// `run` follows the name on disk even when the sync after it fails.
  void advance(Run& run, Direction direction, Phase phase);
  void remove(const Run& run);
  /// Removes all but the last ten.
  void prune();

 private:
  std::vector<std::string> file_names() const;
  /// This root's, oldest first.
  std::vector<Run> runs() const;
  void make_folder();

  std::string root_;
  std::string root_key_;
  std::string work_tree_;
  std::string home_;  ///< Holds the folder.
  tree::CallHook hook_;
  std::unique_ptr<tree::FileSystem> disk_;  ///< Of `home_`; null until that exists.
};

}  // namespace rewright::commit
