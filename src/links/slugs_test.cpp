#include "rewright/links/slugs.h"
#include "testing/catch.h"

namespace rewright::links {
namespace {

TEST_CASE("each style makes its own slugs, and numbers repeats in its own way", "[links]") {
  using Slugs = std::vector<std::string>;
  const std::vector<std::string_view> headings = {"2. Café - a_b (c)!", "Use", "Use", "Use 1",
                                                  "日本 ?"};
  CHECK(slugs_of(headings, SlugStyle::github) ==
        Slugs{"2-café---a_b-c", "use", "use-1", "use-1-1", "日本-"});
  CHECK(slugs_of(headings, SlugStyle::python_markdown) ==
        Slugs{"2-cafe-a_b-c", "use", "use_1", "use-1", "_1"});
  CHECK(slugs_of(headings, SlugStyle::docutils) == Slugs{"cafe-a-b-c", "use", "", "use-1", ""});
  CHECK(slugs_of(headings, SlugStyle::jupyter)[0] == "2.-Café---a_b-(c)!");
}

}  // namespace
}  // namespace rewright::links
