#include "rewright/text/difference.h"

#include "testing/catch.h"
#include "testing/random.h"

namespace rewright {
namespace {

TEST_CASE("line edits turn one text into the other") {
  testing::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string from = random.text({"a\n", "b\n", "c\n", "d\n", "e\n", "\n", "f"}, 12);
    const std::string to = random.text({"a\n", "b\n", "c\n", "d\n", "e\n", "\n", "g"}, 12);
    REQUIRE(line_edits(from, to).apply(from) == to);
  }
}

TEST_CASE("line edits leave the lines between many changes alone") {
  std::string from;
  std::string to;
  for (int line = 0; line < 1000; ++line) {
    from += std::to_string(line) + "\nold\n";
    to += std::to_string(line) + "\nnew\n";
  }
  const EditSet edits = line_edits(from, to);
  CHECK(edits.size() == 1000);
  CHECK(edits.apply(from) == to);
}

}  // namespace
}  // namespace rewright
