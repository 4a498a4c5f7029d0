#include "cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <system_error>

#include "cli/streams.h"
#include "cli/terminal.h"

namespace rewright::cli {
namespace {

using namespace std::chrono_literals;

const auto program_start = std::chrono::steady_clock::now();

bool is_background_job() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground >= 0 && foreground != getpgrp();
}

}  // namespace

Progress::Progress(const Arguments& arguments, std::string activity)
    : activity_(std::move(activity)) {
  if (arguments.has("quiet") || !is_capable_terminal(STDERR_FILENO)) return;
  // The thread inherits this mask, and so takes no signal that a transaction is watching for.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  try {
    drawer_ = std::thread([this] { draw_until_finished(); });
  } catch (const std::system_error&) {
    // The run can do without.
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

Progress::~Progress() {
  if (!drawer_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_finished_ = true;
  }
  finishing_.notify_one();
  drawer_.join();
}

void Progress::draw_until_finished() {
  std::unique_lock lock(mutex_);
  bool is_drawn = false;
  do {
    if (std::chrono::steady_clock::now() - program_start < 500ms || is_background_job()) continue;
    const size_t total = total_;
    const size_t done = std::min<size_t>(done_, total);
    const std::string count =
        total == 0 ? "..." : fmt::format(": {}% ({} of {} files)", done * 100 / total, done, total);
    print_styled_notice(fmt::format("\r{}{}\x1b[K", activity_, count));
    is_drawn = true;
  } while (!finishing_.wait_for(lock, 100ms, [&] { return is_finished_; }));
  if (is_drawn) print_styled_notice("\r\x1b[K");
}

}  // namespace rewright::cli
