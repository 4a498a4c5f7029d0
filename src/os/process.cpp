#include "rewright/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <mutex>
#include <system_error>

extern char** environ;

namespace rewright::os {
namespace {

std::string_view variable_name(std::string_view setting) {
  return setting.substr(0, setting.find('='));
}

std::vector<char*> changed_environment(std::vector<std::string>& changes) {
  std::vector<char*> settings;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const bool is_changed = std::any_of(changes.begin(), changes.end(), [&](const auto& change) {
      return variable_name(change) == variable_name(*setting);
    });
    if (!is_changed) settings.push_back(*setting);
  }
  for (std::string& change : changes) {
    if (variable_name(change) != change) settings.push_back(change.data());
  }
  settings.push_back(nullptr);
  return settings;
}

/// Held from opening a pipe to starting its program, so that no other program inherits an end that
/// is not yet marked to close.
std::mutex starting;

bool open_pipe(Handle& reader, Handle& writer) {
  std::array<int, 2> ends{-1, -1};
  const bool is_open = pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
                       fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
  reader = Handle(ends[0]);
  writer = Handle(ends[1]);
  return is_open;
}

/// Returns 0, or an errno.
int spawn(Command& command, const std::array<int, 3>& streams, pid_t& child) {
  std::vector<char*> arguments(command.words.size() + 1);
  for (size_t i = 0; i < command.words.size(); ++i) arguments[i] = command.words[i].data();
  const std::vector<char*> environment = changed_environment(command.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], static_cast<int>(stream));
  }
  const int failure = posix_spawnp(&child, command.words[0].c_str(), &actions, nullptr,
                                   arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

/// Closes the pipe at its end.
void read_some(Handle& source, std::string& text) {
  std::array<char, 65536> block;
  const ssize_t size = read(source.get(), block.data(), block.size());
  if (size > 0) {
    text.append(block.data(), static_cast<size_t>(size));
  } else if (size == 0 || errno != EINTR) {
    source = Handle();
  }
}

Completed failure_to_start(const Command& command, int code) {
  return {Completed::not_started, "",
          "cannot run " + command.words[0] + ": " + std::generic_category().message(code)};
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

Process::Process(Command command) {
  assert(!command.words.empty());
  const std::lock_guard lock(starting);
  Handle output_writer;
  Handle errors_writer;
  const bool has_pipes = open_pipe(input_reader_, input_) && open_pipe(output_, output_writer) &&
                         open_pipe(errors_, errors_writer) &&
                         fcntl(input_.get(), F_SETFL, O_NONBLOCK) == 0;
  const int failure =
      has_pipes
          ? spawn(command, {input_reader_.get(), output_writer.get(), errors_writer.get()}, child_)
          : errno;
  if (failure == 0) return;
  child_ = 0;
  result_ = failure_to_start(command, failure);
}

Process::~Process() {
  for (Handle* stream : {&input_, &output_, &errors_}) *stream = Handle();
  wait();
}

std::string Process::exchange(std::string_view request,
                              const std::function<bool(std::string_view)>& is_whole) {
  while (!(request.empty() && is_whole(result_.output)) && transfer(request)) {
  }
  return std::exchange(result_.output, {});
}

Completed Process::finish(std::string_view input) {
  const size_t size = input.size();
  while (!input.empty() && transfer(input)) {
  }
  input_ = Handle();
  while (transfer(input)) {
  }
  wait();
  int unread = 0;
  result_.ignored_input = size > 0 && ioctl(input_reader_.get(), FIONREAD, &unread) == 0 &&
                          static_cast<size_t>(unread) + input.size() == size;
  return std::move(result_);
}

/// Waits until some bytes can move either way, and moves them. False once the output has ended.
bool Process::transfer(std::string_view& input) {
  if (!output_ && !errors_) return false;
  std::array<pollfd, 3> streams = {{{input.empty() ? -1 : input_.get(), POLLOUT, 0},
                                    {output_.get(), POLLIN, 0},
                                    {errors_.get(), POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), -1) < 0) return errno == EINTR;
  if (streams[0].revents != 0) {
    const ssize_t size = write(input_.get(), input.data(), input.size());
    if (size > 0) input.remove_prefix(static_cast<size_t>(size));
  }
  if (streams[1].revents != 0) read_some(output_, result_.output);
  if (streams[2].revents != 0) read_some(errors_, result_.errors);
  return true;
}

void Process::wait() {
  if (child_ != 0) result_.status = wait_for(std::exchange(child_, 0));
}

Completed run_attached(Command command) {
  pid_t child = 0;
  const int failure = spawn(command, {STDIN_FILENO, STDERR_FILENO, STDERR_FILENO}, child);
  return failure == 0 ? Completed{wait_for(child)} : failure_to_start(command, failure);
}

}  // namespace rewright::os
