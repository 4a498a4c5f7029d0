#pragma once

#include <map>
#include <mutex>

#include "plan/workpiece.h"
#include "rewright/finder/suppression.h"
#include "rewright/spec/program.h"

namespace rewright::plan {

/// The edits that made a problem.
struct Cause {
  std::string path;  ///< On disk.
  size_t rule = 0;
  std::vector<Span> edits;  ///< Empty when it only follows from the rule's edits to the file.
};

/// Blames the last rule that edited a stretch of a file, or else the last that edited the file.
/// The file's draft has sources.
Cause cause_of(const Item& item, Span span);
/// The same, but it first looks among the edits whose syntax was not checked when they were made.
Cause cause_of_syntax_error(const Item& item, Span span);

/// Decides what becomes of the problems that the checks find. Threads may share it.
class Problems {
 public:
  Problems(const spec::Program& program, WithheldEdits& withheld)
      : program_(program), withheld_(withheld) {}

  /// Takes those of one file, best in order.
  class InFile {
   public:
    InFile(Problems& all, Workpiece& piece)
        : all_(all), piece_(piece), positions_(piece.file().text()) {}

    /// Whether a `rewright: ignore` comment keeps the rule from that place.
    bool is_exempt(size_t rule, Span span);
    void report(const mend::Problem& problem, size_t rule);
    /// Withholds the edits that made the problem, if their rule does that, and else reports it.
    void settle(const mend::Problem& problem, const Cause& cause);

   private:
    Problems& all_;
    Workpiece& piece_;
    PositionCursor positions_;
    std::map<size_t, finder::Suppressions> suppressions_;
  };

 private:
  const spec::Program& program_;
  WithheldEdits& withheld_;
  std::mutex mutex_;
};

}  // namespace rewright::plan
