
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"
#include "testing/catch.h"

namespace rewright {
namespace {

TEST_CASE("names split at acronyms and after digits") {
  CHECK(join(name_parts("HTTPServer utf8Decode user_IDs"), " ") ==
        "HTTP Server utf8 Decode user IDs");
  CHECK(restyle("_getHTTPCode", CaseStyle::snake) == "_get_http_code");
  CHECK(restyle("ÉTAT_FINAL", CaseStyle::camel) == "étatFinal");
}

TEST_CASE("paths are handled as text") {
  CHECK(normalize_path("./a//b/../../../c/") == "../c");
  CHECK(normalize_path("/../a/.") == "/a");
  CHECK(relative_path("a/b/c", "a/x/y") == "../../b/c");
  CHECK(is_within("a/b", "a"));
  CHECK_FALSE(is_within("ab", "a"));
  CHECK(extension("a.d/.gitignore").empty());
}

TEST_CASE("positions count characters, forwards and backwards") {
  PositionCursor cursor("é a\nbc é\n");
  CHECK(cursor.at(3) == Position{1, 3});
  CHECK(cursor.at(10) == Position{2, 5});
  CHECK(cursor.at(8) == Position{2, 4});
  CHECK(cursor.at(2) == Position{1, 2});
}

TEST_CASE("control characters and stray bytes become escapes") {
  CHECK(printable("a\x1b[0m\n\xE9\té\xC2\x9B") == "a\\x1b[0m\\n\\xe9\té\\u009b");
  CHECK(json_string("\"\\\n\x01\xE9") == "\"\\\"\\\\\\n\\u0001\xEF\xBF\xBD\"");
}

TEST_CASE("the nearest of sorted paths that encloses one is found") {
  const std::vector<std::string> sorted = {"a", "a-b", "a/b", "a/b/c.txt", "d/e", "é"};
  const auto enclosing = [&](std::string_view path) {
    const auto found = find_enclosing(sorted, path);
    return found == sorted.end() ? "none" : *found;
  };
  CHECK(enclosing("a/b/c") == "a/b");
  CHECK(enclosing("a/bc") == "a");
  CHECK(enclosing("a/b/c.txt") == "a/b/c.txt");
  CHECK(enclosing("é/x") == "é");
  for (const std::string_view outside : {"", "A", "ab", "d", "d/ef", "z"})
    CHECK(enclosing(outside) == "none");
}

TEST_CASE("width knows tabs and wide characters") { CHECK(display_width("a\t漢é") == 11); }

TEST_CASE("only a close name is offered") {
  CHECK(nearest("regx", {"text", "regex"}) == "regex");
  CHECK(nearest("nwe", {"old", "new"}) == "new");
  CHECK(nearest("banana", {"text", "regex"}).empty());
}

}  // namespace
}  // namespace rewright
