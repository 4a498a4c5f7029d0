#include "rewright/tree/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "tree/platform.h"

namespace rewright::tree {

unsigned available_threads() { return std::max(1U, platform::usable_cores()); }

void parallel_for(size_t count, unsigned threads,
                  const std::function<void(size_t index, unsigned worker)>& work) {
  const size_t workers = std::max<size_t>(1, std::min<size_t>(threads, count));
  // Long enough to stay in one folder, short enough to share out a folder of large files.
  const size_t batch = std::clamp<size_t>(count / (workers * 16), 1, 64);
  std::atomic<size_t> next = 0;
  std::atomic<size_t> end = count;  // Drops to the lowest index that has failed.
  std::mutex failure_mutex;
  std::exception_ptr failure;

  const auto run = [&](unsigned worker) {
    size_t index = 0;
    try {
      while ((index = next.fetch_add(batch)) < end) {
        for (const size_t stop = index + batch; index < stop && index < end; ++index) {
          work(index, worker);
        }
      }
    } catch (...) {
      const std::lock_guard lock(failure_mutex);
      if (index >= end) return;
      end = index;
      failure = std::current_exception();
    }
  };

  std::vector<std::thread> others;
  others.reserve(workers - 1);
  try {
    for (unsigned worker = 1; worker < workers; ++worker) others.emplace_back(run, worker);
  } catch (const std::exception&) {
    // The system has no more threads, or no memory for one; those that started do all the work.
  }
  run(0);
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rewright::tree
