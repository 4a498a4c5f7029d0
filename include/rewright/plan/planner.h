#pragma once

#include <functional>

#include "rewright/plan/plan.h"
#include "rewright/spec/program.h"

namespace rewright::plan {

struct Options {
  unsigned threads = 1;
  bool prefilter = true;
  size_t max_file_size = size_t{256} << 20;
  /// When false, Plan::findings has only those without a fix, which saves time and memory.
  bool list_fixable = true;
  bool skips_generated = false;
  /// The tree is the one file of an example.
  bool is_example = false;
  /// Called now and then, from any thread, with how far the current pass over the files is.
  std::function<void(size_t done, size_t total)> on_progress;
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
