#include "lang/python/standard_names.h"

#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::lang::python {
namespace {

std::string names_from_python(const std::string& expression) {
  return testing::Sandbox().must_run(
      "python3 -I -c " +
      testing::shell_quote("import builtins, keyword, sys; print(*" + expression + ", sep='\\n')"));
}

TEST_CASE("every built-in of the installed Python is known", "[python]") {
  const std::string names =
      names_from_python("[x for x in dir(builtins) if x[0] != '_' and not keyword.iskeyword(x)]");
  REQUIRE(count_line_feeds(names) > 100);
  for (const std::string_view name : split_lines(names)) {
    INFO(name);
    CHECK(is_built_in(name));
  }
  CHECK_FALSE(is_built_in("ShopError"));
}

TEST_CASE("every public module of the installed Python is known", "[python]") {
  const std::string names =
      names_from_python("[x for x in sys.stdlib_module_names if x[0] != '_']");
  REQUIRE(count_line_feeds(names) > 100);
  for (const std::string_view name : split_lines(names)) {
    INFO(name);
    CHECK(is_standard_module(name));
  }
  CHECK_FALSE(is_standard_module("numpy"));
}

}  // namespace
}  // namespace rewright::lang::python
