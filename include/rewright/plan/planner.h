#pragma once

#include <functional>

#include "rewright/plan/plan.h"
#include "rewright/spec/program.h"

namespace rewright::plan {

/// A program that reads a file's text and prints it formatted.
struct Formatter {
  GlobList files;
  std::vector<std::string> words;  ///< `{}` in one stands for the file's path.
  /// What a planned path is from where the program runs.
  std::function<std::string(const std::string& path)> path_for;
};

struct Options {
  unsigned threads = 1;
  bool prefilter = true;
  bool batches = true;  ///< Whether tree rules may share a pass.
  size_t max_file_size = size_t{256} << 20;
  /// Skips and lists a file whose syntax would take too much memory: see syntax::MemoryLimit.
  bool limits_memory = true;
  /// Those that are skipped for that, by their paths on disk. The planner adds to its own copy.
  std::set<std::string> dense_files;
  /// When false, Plan::findings has only those without a fix, which saves time and memory.
  bool list_fixable = true;
  bool skips_generated = false;
  std::vector<Formatter> formatters;
  /// The tree is the one file of an example.
  bool is_example = false;
  /// The rules were written for another commit, so a move whose source is gone does nothing.
  bool is_replay = false;
  /// Called now and then, from any thread, with how far the current pass over the files is.
  std::function<void(size_t done, size_t total)> on_progress;

  size_t size_limit_of(const std::string& path) const {
    return dense_files.contains(path) ? 0 : max_file_size;
  }
};

/// Runs the rules over the tree, and writes nothing. What stops a run is in Plan::errors.
Plan make_plan(const spec::Program& program, const tree::Tree& tree, const Options& options);

/// What a program makes of one file, with no disk involved.
struct Rehearsal {
  Plan plan;
  std::string after;
};
Rehearsal rehearse(const spec::Program& program, const std::string& path, const std::string& bytes,
                   const Options& options = {});

}  // namespace rewright::plan
