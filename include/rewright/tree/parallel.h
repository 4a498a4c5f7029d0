#pragma once

#include <cstddef>
#include <functional>

namespace rewright::tree {

/// The cores that this process may use.
unsigned available_threads();

/// Calls `work(index, worker)` for every index below `count`, with `worker` below `threads`.
/// Neighbouring indexes mostly go to one worker. After an exception no higher index is started,
/// and the one from the lowest index is rethrown, so the outcome does not depend on `threads`.
void parallel_for(size_t count, unsigned threads,
                  const std::function<void(size_t index, unsigned worker)>& work);

}  // namespace rewright::tree
