#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "cli/arguments.h"

namespace rewright::cli {

/// A line on the terminal that shows up once the program has run for half a second, and is wiped
/// when this object goes. Print nothing else in between.
class Progress {
 public:
  Progress(const Arguments& arguments, std::string activity);
  ~Progress();

  /// From any thread.
  void update(size_t done, size_t total) {
    done_ = done;
    total_ = total;
  }

 private:
  void draw_until_finished();

  std::string activity_;
  std::atomic<size_t> done_ = 0;
  std::atomic<size_t> total_ = 0;
  std::mutex mutex_;
  std::condition_variable finishing_;
  bool is_finished_ = false;
  std::thread drawer_;
};

}  // namespace rewright::cli
