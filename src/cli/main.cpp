#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <new>

#include "cli/commands.h"
#include "cli/format.h"
#include "cli/help.h"
#include "cli/streams.h"
#include "rewright/commit/commit.h"
#include "rewright/report/text.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"

namespace rewright::cli {
namespace {

const Command& command_named(const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : command_table()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    if (const auto meant = nearest(name, {"--help", "--version"}); !meant.empty()) {
      fail("unknown option {}\n  help: did you mean {}?", in_quotes(name), meant);
    }
    fail("{} is not a command\n  help: the command comes first, as in `rewright diff -t NAME`",
         in_quotes(name));
  }
  fail("there is no command {}\n  help: {}", in_quotes(name), suggest_choice(name, names));
}

ExitCode dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_notice(program_help());
    return exit_error;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_result(words.size() > 1 ? command_help(command_named(words[1])) : program_help());
    return exit_done;
  }
  if (words[0] == "--version" || words[0] == "-V") {
    print_result(fmt::format("rewright {}\n", program_version()));
    return exit_done;
  }
  const Command& command = command_named(words[0]);
  const Arguments arguments(command.name, command.groups, {words.begin() + 1, words.end()});
  if (arguments.has("help")) {
    print_result(command_help(command));
    return exit_done;
  }
  if (command.operands.empty() && !arguments.operands().empty()) {
    fail("{0} takes no {1}\n  help: see `rewright {0} --help`", command.name,
         in_quotes(arguments.operands()[0]));
  }
  return command.run(arguments);
}

/// Else the first files opened would take their numbers, and get what is printed.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace
}  // namespace rewright::cli

int main(int argc, char** argv) {
  using namespace rewright::cli;
  occupy_closed_streams();
  // A reader that stops early ends the program quietly, even under a parent that ignores SIGPIPE.
  std::signal(SIGPIPE, SIG_DFL);
  // A file that may not grow is an error to report, not a reason to die.
  std::signal(SIGXFSZ, SIG_IGN);
  buffer_results();
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string format = format_asked_in(words);
  try {
    const ExitCode code = dispatch(words);
    flush_results();
    return code;
  } catch (const rewright::commit::Interrupted& stop) {
    report_failure(format, stop.what());
    // Ending by the signal is what tells a shell to stop the script around us too.
    std::signal(stop.signal(), SIG_DFL);
    std::raise(stop.signal());
  } catch (const rewright::Error& error) {
    report_failure(format, error.what());
  } catch (const std::bad_alloc& shortage) {
    report_failure(format, rewright::report::shortage_text(shortage));
  } catch (const std::exception& error) {
    report_failure(format, std::string("internal error: ") + error.what());
  }
  return exit_error;
}
