
#include "rewright/syntax/document.h"
#include "testing/catch.h"

namespace rewright::syntax {
namespace {

TEST_CASE("magics are masked at the start of a statement") {
  CHECK(without_magics("%load it's\nif a:\n  !ls \\\n -l\n") ==
        "0         \nif a:\n  0    \n   \n");
  CHECK(without_magics("a, b = !ls\nc = %env X\nos.path?\n??f") ==
        "a, b = 0  \nc = 0     \n0       \n0  ");
  CHECK(without_magics("\n%%bash\necho 'a\n") == "\n0     \n       \n");
  CHECK(without_magics("%%time\nf()\n") == "0     \nf()\n");
}

TEST_CASE("the statement that a magic runs stays code") {
  CHECK(without_magics("%time a = f()") == "0;    a = f()");
  CHECK(without_magics("%timeit -n 10 -r3 -q f()") == "0;                   f()");
  CHECK(without_magics("t = %timeit -o f()") == "t =            f()");
  CHECK(without_magics("%time for a in b: f()") == "     \nfor a in b: f()");
}

TEST_CASE("operators and strings that look like magics stay") {
  for (const std::string_view code : {"a = (b\n  % c\n  != d)\n", "a = b \\\n  % c\n",
                                      "'''\n%a\n!b\n'''\n", "a != b  # why?\n", "a %= b\n"}) {
    CHECK(without_magics(code) == code);
  }
}

TEST_CASE("a magic is a string, and never a docstring") {
  const Document cell("a", "!ls\n", language_named("python-cell"));
  REQUIRE(cell.regions().size() == 1);
  CHECK(cell.regions().front().kind == Region::Kind::string);
}

}  // namespace
}  // namespace rewright::syntax
