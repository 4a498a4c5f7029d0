#include "cli/terminal.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#ifndef __linux__
extern char** environ;
#endif

namespace rewright::cli {
namespace {

constexpr std::array fatal_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
volatile pid_t pager_process = 0;

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// A line for the shell; empty for no pager.
std::string pager_command() {
  for (const char* name : {"REWRIGHT_PAGER", "PAGER"}) {
    if (const char* chosen = std::getenv(name)) return chosen == std::string("cat") ? "" : chosen;
  }
  return "command -v less >/dev/null && exec less; exec cat";
}

void wait_for_pager() {
  while (waitpid(pager_process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

/// The shell must not get the terminal back while the pager still reads keys from it.
void outlast_pager(int signal) {
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  wait_for_pager();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : fatal_signals) {
    if (const auto before = std::signal(signal, to); before != from) std::signal(signal, before);
  }
}

/// Makes `descriptor` another name for `pipe_end`, and returns a copy of what it was.
int divert(int descriptor, int pipe_end) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
  if (copy >= 0) dup2(pipe_end, descriptor);
  return copy;
}

void restore(int descriptor, int copy) {
  if (copy < 0) return;
  dup2(copy, descriptor);
  close(copy);
}

}  // namespace

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment_value("TERM") != "dumb";
}

report::Style style_of(int descriptor, const Arguments& arguments) {
  const std::string when = arguments.value("color").value_or("auto");
  const bool has_color = when == "always" || (when == "auto" && is_capable_terminal(descriptor) &&
                                              environment_value("NO_COLOR").empty());
  return {has_color || isatty(descriptor) != 0, has_color};
}

Pager::Pager() {
  std::string command = pager_command();
  std::array<int, 2> ends{};
  if (command.empty() || isatty(STDOUT_FILENO) == 0 || pipe(ends.data()) != 0) return;
  // As under git: leave at once when all fits the screen, show colours, and do not clear it.
  setenv("LESS", "FRX", 0);
  setenv("LV", "-c", 0);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, ends[1]);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> words = {shell.data(), flag.data(), command.data(), nullptr};
  pid_t process = 0;
  if (posix_spawn(&process, "/bin/sh", &actions, nullptr, words.data(), environ) == 0) {
    pager_process = process;
    replace_handlers(SIG_DFL, outlast_pager);
    terminal_out_ = divert(STDOUT_FILENO, ends[1]);
    if (isatty(STDERR_FILENO) != 0) terminal_error_ = divert(STDERR_FILENO, ends[1]);
  }
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  close(ends[1]);
}

Pager::~Pager() {
  if (pager_process == 0) return;
  std::fflush(stdout);
  restore(STDOUT_FILENO, terminal_out_);
  restore(STDERR_FILENO, terminal_error_);
  wait_for_pager();
  replace_handlers(outlast_pager, SIG_DFL);
  pager_process = 0;
}

}  // namespace rewright::cli
