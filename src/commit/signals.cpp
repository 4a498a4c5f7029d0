#include "rewright/commit/signals.h"

#include <atomic>

#include "rewright/commit/commit.h"

namespace rewright::commit {
namespace {

std::atomic<int> received_signal;

void note_signal(int signal) { received_signal = signal; }

}  // namespace

SignalGuard::SignalGuard() {
  received_signal = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) {
    struct sigaction previous {};
    sigaction(signal, nullptr, &previous);
    if (previous.sa_handler == SIG_IGN) continue;  // As under nohup.
    struct sigaction action {};
    action.sa_handler = signal == SIGXFSZ ? SIG_IGN : note_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
    previous_.emplace_back(signal, previous);
  }
}

SignalGuard::~SignalGuard() {
  for (const auto& [signal, action] : previous_) sigaction(signal, &action, nullptr);
}

void SignalGuard::check() {
  if (const int signal = received_signal) {
    const char* name = signal == SIGINT ? "INT" : signal == SIGTERM ? "TERM" : "HUP";
    throw Interrupted(fmt::format("stopped by SIG{}", name), signal);
  }
}

}  // namespace rewright::commit
