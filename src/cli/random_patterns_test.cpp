// A small sample of what `./dev judge expressions-python` tries.

#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::cli {

TEST_CASE("a pattern does to random expressions what it would do to CPython's trees",
          "[random-patterns]") {
  const std::string judge = testing::source_directory() + "/src/judge/expressions.py";
  const testing::Outcome outcome = testing::Sandbox().run(
      "python3 -B " + testing::shell_quote(judge) + " \"$(command -v rewright)\" 2000");
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out,
             ContainsSubstring("2000 tried") && ContainsSubstring(" 0 missed, 0 wrong"));
}

}  // namespace rewright::cli
