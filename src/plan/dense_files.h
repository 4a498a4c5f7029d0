#pragma once

#include <mutex>
#include <set>
#include <string>

#include "rewright/plan/planner.h"
#include "rewright/text/error.h"

namespace rewright::plan {

/// Does some work on a file, which gets the blame for a TooDense that no other file has got.
template <typename Work>
void blaming(const std::string& path_on_disk, Work work) {
  try {
    working_on(path_on_disk, work);
  } catch (TooDense& excess) {
    if (excess.paths.empty()) excess.paths.insert(path_on_disk);
    throw;
  }
}

/// Lets a loop over the files go on after one that is too dense, so that the run starts again once
/// for all of them. Threads may share it.
class DenseFiles {
 public:
  template <typename Work>
  void guard(const std::string& path_on_disk, Work work) {
    try {
      blaming(path_on_disk, work);
    } catch (const TooDense& excess) {
      // Many more files may need that other one.
      if (!excess.paths.contains(path_on_disk)) throw;
      const std::lock_guard lock(mutex_);
      paths_.insert(path_on_disk);
    }
  }

  void throw_if_any() const {
    if (!paths_.empty()) throw TooDense(paths_);
  }

 private:
  std::mutex mutex_;
  std::set<std::string> paths_;
};

/// For a plan that was made without them.
void list_dense_files(const std::set<std::string>& paths, const spec::Program& program, Plan& plan);

}  // namespace rewright::plan
