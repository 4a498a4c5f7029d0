#include "rewright/text/glob.h"

#include "rewright/text/error.h"
#include "testing/catch.h"
#include "testing/random.h"

// Git is the oracle for ignore files, in tree/walk_test.cpp.
namespace rewright {
namespace {

GlobList globs_of(std::initializer_list<std::string_view> patterns) {
  GlobList list;
  for (const std::string_view pattern : patterns) list.add(pattern);
  return list;
}

TEST_CASE("a glob matches as a line of .gitignore does", "[glob]") {
  const auto [pattern, path, expected] = GENERATE(table<std::string, std::string, bool>({
      {"*.py", "a/b.py", true},
      {"*.py", ".py", true},
      {"*.py", "a.pyc", false},
      {"*.tar.gz", "a.gz", false},
      {"/a.c", "x/a.c", false},
      {"./a.c", "a.c", true},
      {"./a.c", "x/a.c", false},
      {"doc/*.md", "doc/x/a.md", false},
      {"doc/**/*.md", "doc/a.md", true},
      {"doc/**", "doc", false},
      {"doc/**", "doc/x/y", true},
      {"**/gen", "a/b/gen/x.c", true},
      {"build/", "build", false},
      {"build/", "a/build/x", true},
      {"a?c", "a/c", false},
      {"[a-c]x", "bx", true},
      {"[!a-c]x", "bx", false},
      {"[]]", "]", true},
      {"[[:digit:]]*", "7up", true},
      {"#notes", "#notes", true},
      {"\\!x", "!x", true},
      {"x\\ ", "x ", true},
      {"x  ", "x", true},
      {"{{name}}/", "{{name}}/a", true},
  }));
  CAPTURE(pattern, path);
  CHECK(globs_of({pattern}).matches(path) == expected);
}

TEST_CASE("the last glob that fits a file or a folder above it decides", "[glob]") {
  CHECK_FALSE(globs_of({"*.py", "!tests/"}).matches("tests/a.py"));
  CHECK_FALSE(globs_of({"src/", "!*.md"}).matches("src/a.md"));
  CHECK(globs_of({"!*.md", "src/"}).matches("src/a.md"));
  CHECK(globs_of({"*.py", "!tests/"}).verdict("tests", true) == false);
  CHECK_FALSE(globs_of({"*.py"}).verdict("a.c", false).has_value());
}

TEST_CASE("a list that only negates selects all the rest", "[glob]") {
  CHECK(GlobList().selects("a.c"));
  CHECK(globs_of({"!*.md"}).selects("a.c"));
  CHECK_FALSE(globs_of({"!*.md"}).selects("a.md"));
  CHECK_FALSE(globs_of({"!*.md"}).matches("a.c"));
}

TEST_CASE("a glob that cannot do what it seems to is refused", "[glob]") {
  const std::string pattern =
      GENERATE("[a", "", "!", "/", "a\\", "a//b", "../a", "[[:nope:]]", "{a,}",
               "{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b}");
  CAPTURE(pattern);
  CHECK_THROWS_AS(GlobList().add(pattern), Error);
}

TEST_CASE("a list in braces is a choice, and other braces are plain", "[glob]") {
  const auto [pattern, matched, unmatched] = GENERATE(table<std::string, std::string, std::string>({
      {"*.{c,h}", "src/a.h", "a.{c,h}"},
      {"{src,lib/{a,b}}/*.c", "lib/b/x.c", "lib/x.c"},
      {"a{,.bak}", "a", "a.b"},
      {"{{name}}/*.{c,h}", "{{name}}/a.c", "name/a.c"},
      {"{a}", "{a}", "a"},
      {"{a,b", "{a,b", "a"},
      {"\\{a,b}", "{a,b}", "a"},
      {"x[{,}]", "x,", "x"},
      {"{!a,b}", "!a", "a"},
      {"{" + escape_glob("a,b}") + ",c}", "a,b}", "a"},
  }));
  CAPTURE(pattern);
  GlobList globs;
  globs.add(pattern);
  CHECK(globs.matches(matched));
  CHECK_FALSE(globs.matches(unmatched));
}

TEST_CASE("an ignore file has no lists", "[glob]") {
  GlobList globs;
  globs.add_lines("*.{c,h}\n");
  CHECK(globs.matches("a.{c,h}"));
  CHECK_FALSE(globs.matches("a.c"));
}

TEST_CASE("adding to a copy leaves the original alone", "[glob]") {
  const GlobList original = globs_of({"a"});
  GlobList copy = original;
  copy.add("b");
  CHECK(copy.matches("b"));
  CHECK_FALSE(original.matches("b"));
}

TEST_CASE("many wildcards do not take exponential time", "[glob]") {
  std::string stars;
  std::string folders;
  std::string deep;
  for (int i = 0; i < 40; ++i) {
    stars += "*a";
    folders += "**/a/";
    deep += "a/a/a/";
  }
  CHECK_FALSE(globs_of({stars + "b*"}).matches(std::string(250, 'a')));
  CHECK_FALSE(globs_of({folders + "b/*"}).matches(deep + "a"));
}

TEST_CASE("an escaped name matches only itself", "[glob]") {
  testing::Random random(1);
  const std::vector<std::string_view> pieces = {"a", "*", "?", "[", "]", "\\",
                                                "!", " ", "{", ",", "}"};
  for (int round = 0; round < 2000; ++round) {
    const std::string name = random.text(pieces, 4) + std::string(random.pick(pieces));
    const std::string other = random.text(pieces, 4) + "a";
    const GlobList list = globs_of({escape_glob(name)});
    CAPTURE(name, other);
    REQUIRE(list.matches(name));
    REQUIRE(list.matches(other) == (other == name));
  }
}

TEST_CASE("what is said of a folder holds for the files below it", "[glob]") {
  testing::Random random(2);
  const std::vector<std::string> heads = {"", "!", "/", "!/", "a/", "!b/", "**/", "*/"};
  const std::vector<std::string> tails = {"a", "b", "*", "a/", "b/**", "a/*/b"};
  for (int round = 0; round < 5000; ++round) {
    GlobList list;
    for (size_t left = random.below(4); left > 0; --left) {
      std::string pattern = random.pick(heads);
      list.add(pattern.append(random.pick(tails)));
    }
    const std::string folder = random.text({"a/", "b/"}, 2) + "a";
    const std::string file = folder + random.text({"/a", "/b"}, 2) + "/b";
    if (list.matches_all_below(folder)) REQUIRE(list.matches(file));
    if (list.selects(file)) REQUIRE(list.may_select_below(folder));
  }
  CHECK(globs_of({"vendor/"}).matches_all_below("a/vendor"));
  CHECK_FALSE(globs_of({"/docs/**"}).may_select_below("src"));
}

}  // namespace
}  // namespace rewright
