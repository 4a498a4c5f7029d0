// A small sample of what `./dev judge moves` tries, for the compilers that the machine has.

#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::cli {

TEST_CASE("generated code builds after random moves and renames", "[random-builds]") {
  const std::string source = testing::shell_quote(testing::source_directory() + "/src");
  const testing::Outcome outcome =
      testing::Sandbox().run("PYTHONPATH=" + source + "/bench python3 -B " + source +
                             "/judge/small_trees.py \"$(command -v rewright)\" 12");
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, ContainsSubstring("cc moves: ") && ContainsSubstring("python3 names: "));
}

}  // namespace rewright::cli
