#include "rewright/tree/parallel.h"

#include <algorithm>
#include <atomic>

#include "rewright/text/error.h"
#include "testing/catch.h"

namespace rewright::tree {
namespace {

TEST_CASE("every index is worked on once", "[parallel][threads]") {
  const unsigned threads = GENERATE(1, 2, 7);
  const size_t count = GENERATE(0, 1, 5, 10000);
  std::vector<std::atomic<int>> visits(count);
  parallel_for(count, threads,
               [&](size_t index, unsigned worker) { visits[index] += worker < threads ? 1 : 2; });
  CHECK(std::all_of(visits.begin(), visits.end(), [](const auto& n) { return n == 1; }));
}

TEST_CASE("the failure with the lowest index is the one that comes out", "[parallel][threads]") {
  const unsigned threads = GENERATE(1, 2, 7);
  const auto work = [](size_t index, unsigned /*worker*/) {
    if (index >= 700 && index % 7 == 3) fail("at {}", index);
  };
  CHECK_THROWS_WITH(parallel_for(5000, threads, work), "at 703");
}

}  // namespace
}  // namespace rewright::tree
