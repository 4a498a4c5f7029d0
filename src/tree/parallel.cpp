#include "rewright/tree/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "tree/platform.h"

namespace rewright::tree {
namespace {

/// Each has a cache line of its own.
struct alignas(64) Batch {
  std::atomic<size_t> taken = 0;
};

}  // namespace

unsigned available_threads() { return std::max(1U, platform::usable_cores()); }

void parallel_for(size_t count, unsigned threads,
                  const std::function<void(size_t index, unsigned worker)>& work) {
  const size_t workers = std::max<size_t>(1, std::min<size_t>(threads, count));
  // Long enough to stay in one folder.
  const size_t batch_size = std::clamp<size_t>(count / (workers * 16), 1, 64);
  std::vector<Batch> batches((count + batch_size - 1) / batch_size);
  std::atomic<size_t> next = 0;
  std::atomic<size_t> end = count;  // Drops to the lowest index that has failed.
  std::mutex failure_mutex;
  std::exception_ptr failure;

  const auto run = [&](unsigned worker) {
    size_t index = 0;
    const auto work_on = [&](size_t batch) {
      for (size_t taken = 0; (taken = batches[batch].taken++) < batch_size &&
                             (index = batch * batch_size + taken) < end;)
        work(index, worker);
    };
    try {
      for (size_t batch = 0; (batch = next++) < batches.size();) work_on(batch);
      // The files that take long often lie together.
      for (size_t batch = 0; batch < batches.size(); ++batch) work_on(batch);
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
    for (unsigned worker = 1; worker < workers; ++worker)
      platform::start_on_another_core(others.emplace_back(run, worker));
  } catch (const std::exception&) {
    // The system has no more threads, or no memory for one; those that started do all the work.
  }
  run(0);
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rewright::tree
