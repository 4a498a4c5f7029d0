#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace rewright::commit {

/// While it lives, signals that ask the program to end are only noted, and a write beyond the
/// file size limit fails like any other.
class SignalGuard {
 public:
  SignalGuard();
  ~SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;

  /// Leaves the signals like this for the rest of the program.
  void keep() { previous_.clear(); }

  /// Throws Interrupted once such a signal has come.
  static void check();

 private:
  std::vector<std::pair<int, struct sigaction>> previous_;
};

}  // namespace rewright::commit
