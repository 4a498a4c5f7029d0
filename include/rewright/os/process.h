#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/os/handle.h"

namespace rewright::os {

/// A program to run, without a shell.
struct Command {
  std::vector<std::string> words;  ///< The program, looked up in $PATH, and its arguments.
  /// Each is NAME=VALUE to set a variable, or NAME to unset it.
  std::vector<std::string> environment;
};

struct Completed {
  static constexpr int not_started = 127;

  int status = 0;  ///< The exit code, or 128 plus the signal, as in a shell.
  std::string output;
  std::string errors;          ///< Standard error, or why it could not be started.
  bool ignored_input = false;  ///< It was given some, and read none of it.

  bool succeeded() const { return status == 0; }
};

/// A running program whose three standard streams are pipes. For one thread at a time.
class Process {
 public:
  explicit Process(Command command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Closes the pipes, and waits for the program.
  ~Process();

  /// Writes `request`, and reads until `is_whole` accepts the reply. It falls short only when the
  /// program has ended.
  std::string exchange(std::string_view request,
                       const std::function<bool(std::string_view reply)>& is_whole);
  /// Writes the rest of the input, closes it, and waits for the program.
  Completed finish(std::string_view input = {});

 private:
  bool transfer(std::string_view& input);
  void wait();

  pid_t child_ = 0;  ///< 0 when none runs.
  Handle input_;
  Handle input_reader_;  ///< Kept open, so that a program that stops reading causes no SIGPIPE.
  Handle output_;
  Handle errors_;
  Completed result_;
};

inline Completed run(Command command, std::string_view input = {}) {
  return Process(std::move(command)).finish(input);
}

/// Runs a program that speaks to the user itself. It reads our standard input, and writes both of
/// its streams to our standard error. The result has no output.
Completed run_attached(Command command);

}  // namespace rewright::os
