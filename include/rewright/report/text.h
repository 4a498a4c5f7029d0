#pragma once

#include <new>
#include <string>

#include "rewright/plan/plan.h"
#include "rewright/report/diff.h"

namespace rewright::report {

struct TextOptions {
  /// Turns a path from the root into one for the reader.
  std::function<std::string(const std::string&)> show_path;
  Style style;
};

enum class Findings : bool { without_fix, all };

/// One `path:line:column: message [rule-id]` a line. For a person, each is also shown in its line
/// of `tree`, which must still be as the plan found it.
void write_findings(const plan::Plan& plan, Findings which, const tree::Tree& tree,
                    const TextOptions& options, const Sink& sink);

/// Edits by file and by rule, from a plan that lists the findings with a fix too.
void write_stat(const plan::Plan& plan, const TextOptions& options, const Sink& sink);

/// Each distinct edit once, with its count and its first place, the rarest first.
void write_groups(const plan::Plan& plan, const tree::Tree& tree, const TextOptions& options,
                  const Sink& sink);

/// The message with the first few of its paths, or if `complete` all.
std::string notice_text(const plan::Notice& notice, bool complete);

/// The error for a lack of memory, with the name of the file that was being worked on.
std::string shortage_text(const std::bad_alloc& shortage);

struct SummaryOptions {
  bool complete = false;      ///< Cut no list short.
  bool was_written = false;   ///< Speak of the changes as made.
  bool follows_stat = false;  ///< Leave out the rules that write_stat() has shown.
};

/// Edits and files by rule, the rules that matched nothing, the files skipped and the notices.
std::string summary(const plan::Plan& plan, const SummaryOptions& options);
/// The part of it that even a quiet run prints.
std::string skipped_files(const plan::Plan& plan, bool complete);

}  // namespace rewright::report
