#include "rewright/match/template.h"

#include "rewright/match/regex.h"
#include "testing/catch.h"

namespace rewright::match {
namespace {

Expansion expansion_of(std::string_view text, std::string_view capture) {
  Params params;
  params.declare("price", "$1");
  const Tables tables = {{"fruit", std::make_shared<Table>(Table{{"a", "apple"}})}};
  return Template(text, {"", "x"}, params, tables).expand({"whole", capture});
}

TEST_CASE("templates write captures, params and dollar signs") {
  CHECK(expansion_of("$1st ${0} ${x} $$1 $ ${price} $y", "a").text == "ast whole a $1 $ $1 $y");
  CHECK(expansion_of(escape_template("$1 ${x} $$"), "a").text == "$1 ${x} $$");
}

TEST_CASE("filters chain") {
  CHECK(expansion_of("${x|trim_end(/)|upper}", "/a//").text == "/A");
  CHECK(expansion_of("${x|snake|upper}", "userId").text == "USER_ID");
  CHECK(expansion_of("${x | trim | map(fruit) | pascal}", " a ").text == "Apple");
  CHECK(expansion_of("${x|kebab} ${x|camel} ${x|lower}", "A_B").text == "a-b aB a_b");
  CHECK(expansion_of("${x|add(1)} ${x|add(-10)}", "009").text == "010 -1");
}

TEST_CASE("deltas keeps the lists' spacing") {
  CHECK(expansion_of("${x|deltas}", "[[0, 2, 5],\n [0,1]]").text == "[[2, 3],\n [1]]");
  CHECK(expansion_of("${x|deltas}", "f([ 0, 4, 4, ])").text == "f([ 4, 0, ])");
  CHECK(expansion_of("${x|deltas}", "{{0}, {}}").text == "{{}, {}}");
}

TEST_CASE("a filter refuses what it cannot take") {
  for (const char* input : {"lod", "[0, n]", "[3, 1]", "[[0, 1], other]", "[[0, 1]", "[0,,1]"}) {
    CHECK_FALSE(expansion_of("${x|deltas}", input).problem.empty());
  }
  CHECK_FALSE(expansion_of("${x|add(1)}", "9223372036854775807").problem.empty());
  CHECK_FALSE(expansion_of("${x|map(fruit)}", "z").problem.empty());
}

TEST_CASE("mistakes in a template are errors") {
  for (const char* text : {"$2", "${y}", "${x", "$x", "${x|uper}", "${x|map(veg)}", "${x|add(a)}",
                           "${}", "$99999999999999999999999"}) {
    CHECK_THROWS_AS(expansion_of(text, ""), SyntaxError);
  }
}

}  // namespace
}  // namespace rewright::match
