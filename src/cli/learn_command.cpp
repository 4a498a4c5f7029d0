#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/streams.h"
#include "rewright/discover/learn.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

std::string account_of(const discover::Lesson& lesson, bool lists_all) {
  constexpr size_t most_listed = 20;
  const size_t count = lesson.unexplained.size();
  const size_t listed = lists_all ? count : std::min(count, most_listed);
  std::string account;
  for (size_t index = 0; index < listed; ++index) {
    const discover::Unexplained& edit = lesson.unexplained[index];
    account += fmt::format("{}{}: not explained: {}\n", printable(edit.path),
                           edit.line == 0 ? "" : fmt::format(":{}", edit.line),
                           printable(edit.description));
  }
  if (listed < count) account += fmt::format("and {} more; -v lists them all\n", count - listed);
  account +=
      fmt::format("learned {}; the transform reproduces {} of {}", counted(lesson.rules, "rule"),
                  lesson.reproduced, counted(lesson.edits, "edit"));
  if (lesson.overreach > 0) {
    account +=
        fmt::format(", and changes {} that the diff leaves", counted(lesson.overreach, "place"));
  }
  return account + '\n';
}

}  // namespace

ExitCode run_learn(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() > 1)
    fail("learn takes one diff\n  help: join them, as in `cat *.patch | rewright learn`");
  const std::string path = operands.empty() ? "-" : operands[0];
  const discover::Lesson lesson =
      discover::learn(path == "-" ? "standard input" : path, read_whole_input(path));
  print_result(lesson.transform);
  flush_results();
  if (!arguments.has("quiet")) print_notice(account_of(lesson, arguments.has("verbose")));
  return exit_done;
}

}  // namespace rewright::cli
