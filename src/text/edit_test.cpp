#include "rewright/text/edit.h"

#include "testing/catch.h"
#include "testing/random.h"

namespace rewright {
namespace {

EditSet random_edits(testing::Random& random, size_t size) {
  EditSet edits;
  for (size_t begin = random.below(3); begin <= size; begin += random.below(4)) {
    const size_t end = std::min(size, begin + random.below(4));
    edits.add({begin, end}, random.text({"X", "Y", "Z"}, 4));
    begin = end;
  }
  return edits;
}

TEST_CASE("composed edits give what applying them in turn gives") {
  testing::Random random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string original = random.text({"a", "b", "c", "d"}, 14);
    const EditSet first = random_edits(random, original.size());
    const std::string middle = first.apply(original);
    const EditSet second = random_edits(random, middle.size());
    REQUIRE(first.then(second, middle).apply(original) == second.apply(middle));
  }
}

TEST_CASE("overlapping edits are refused") {
  EditSet edits;
  edits.add({0, 3}, "x");
  CHECK_THROWS_AS(edits.add({2, 4}, "y"), std::logic_error);
}

TEST_CASE("a place in written text maps to what it replaced") {
  EditSet edits;  // "ab--cd--ef" becomes "abXXXXcdef"
  edits.add({2, 4}, "XXXX");
  edits.add({6, 8}, "");
  const OffsetMap map(edits);
  CHECK(map.to_original({3, 4}) == Span{2, 4});
  CHECK(map.to_original({6, 8}) == Span{4, 6});
  CHECK(map.to_original({8, 10}) == Span{8, 10});
  CHECK(map.to_edited({4, 9}) == Span{6, 9});
}

TEST_CASE("narrowing an edit never splits a character") {
  CHECK(narrowed("a é z", {{0, 6}, "a è z"}) == Edit{{2, 4}, "è"});
  CHECK(narrowed("é", {{0, 2}, "©"}) == Edit{{0, 2}, "©"});
  CHECK(narrowed("aa", {{0, 2}, "aaa"}) == Edit{{2, 2}, "a"});
}

}  // namespace
}  // namespace rewright
