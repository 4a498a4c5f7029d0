#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "plan/draft.h"
#include "rewright/plan/planner.h"
#include "rewright/tree/checkout.h"

namespace rewright::plan {

/// What a run's summary says of the files that it has read, by their paths on disk.
/// Threads may share it.
class FileNotes {
 public:
  enum class Note : uint8_t {
    generated,
    generated_and_left,
    filtered,
    not_unicode,
    no_import,
    absent
  };

  void add(Note note, const std::string& path);
  /// See Match::tails. A second count for one rule and file stands in for the first.
  void count_tails(const std::string& rule_id, const std::string& path, size_t count);
  /// For a plan that has its changes.
  void add_to(Plan& plan) const;

 private:
  std::mutex mutex_;
  std::map<Note, std::set<std::string>> paths_;
  std::map<std::string, std::map<std::string, size_t>> tails_;
};

/// Keeps rules from a file that git's attributes, or its own first lines, say is not to be edited.
/// Nothing is looked up until a rule has matched.
class EditGuard {
 public:
  enum class Access : uint8_t { none, report, edit };

  /// All must outlive this.
  EditGuard(const tree::Tree& tree, const tree::Entry& entry, const Options& options,
            FileNotes& notes)
      : tree_(tree), entry_(entry), options_(options), notes_(notes) {}

  /// What a rule that has matched may do in the file, whose decoded text on disk is `text`.
  /// It takes the fix from each match that the file's working-tree-encoding cannot hold.
  /// `must_follow` is true for edits without which something else breaks.
  Access admit(const rules::Rule& rule, bool must_follow, std::string_view text,
               std::vector<finder::Match>& matches, Draft& draft);

 private:
  void look_up(std::string_view text);

  const tree::Tree& tree_;
  const tree::Entry& entry_;
  const Options& options_;
  FileNotes& notes_;
  bool is_known_ = false;
  bool is_left_ = false;  ///< By --skip-generated.
  std::string_view skip_reason_;
  std::string encoding_;
};

}  // namespace rewright::plan
