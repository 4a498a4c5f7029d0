#include "rewright/links/links.h"

#include <algorithm>

#include "rewright/links/mentions.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::links {
namespace {

std::vector<std::string> paths_in(std::string_view file, std::string_view text) {
  std::vector<std::string> paths;
  for (const Link& link : links_in(syntax::Document(file, text))) {
    paths.push_back(decode_link(link.path.of(text), link.quoting));
  }
  return paths;
}

TEST_CASE("a name that is written into a link reads back the same", "[links]") {
  struct Place {
    std::string file;
    std::string before;
    std::string after;
  };
  const std::vector<Place> places = {
      {"a.md", "[text](", " 'title')"}, {"a.md", "[text](<", ">)"},
      {"a.md", "[label]: ", ""},        {"a.html", "<a href='", "'>"},
      {"a.html", "<a href=", ">"},      {"a.css", "a { b: url(", ") }"},
      {"a.rst", "`text <", ">`_"},      {"mkdocs.yml", "nav: [", "]"},
      {"mkdocs.yml", "nav: ['", "']"},  {"mkdocs.yml", "nav:\n  - A: \"", "\""},
  };
  const std::vector<std::string_view> pieces = {"a",   " ",     "(", ")", "#", "?",
                                                "%20", "&amp;", "'", "é", ":", "<",
                                                "\"",  "\\",    "*", "[", ",", "`"};
  testing::Random random(1);
  for (int round = 0; round < 3000; ++round) {
    const Place& place = random.pick(places);
    const std::string name = random.text(pieces, 5) + ".md";
    const std::string old_text = place.before + "old.md" + place.after + "\n";
    const Link link = links_in(syntax::Document(place.file, old_text)).at(0);
    const std::string text =
        place.before + encode_link(name, "old.md", link).value() + place.after + "\n";
    CAPTURE(name, text);
    REQUIRE(paths_in(place.file, text) == std::vector{name});
    const auto is_in_text = [&](const std::string& spelling) {
      return text.find(spelling) != std::string::npos;
    };
    REQUIRE(std::ranges::any_of(spellings_of(name), is_in_text));
  }
}

TEST_CASE("links in broken markup lie apart and inside the text", "[links]") {
  const std::vector<std::string_view> files = {"a.md",  "a.rst",      "a.html",
                                               "a.css", "mkdocs.yml", "a.c"};
  const std::vector<std::string_view> pieces = {
      "[",         "](",       "]:",     ")",         "<",     ">",         "\n",      " ",
      "  ",        "a.md",     "`",      "```",       "\"",    "'",         "\\",      ":",
      "{toctree}", "{note}",   "{doc}",  "..",        ":doc:", "toctree::", "image::", "<a src=",
      "url(",      "#include", "nav: ",  "- ",        "---",   "[^a]:",     "!!! ",    "|",
      "_",         "\uE000",   ":file:", "<a srcset="};
  testing::Random random(2);
  for (int round = 0; round < 20000; ++round) {
    const std::string text = random.text(pieces, 14);
    size_t end = 0;
    for (const Link& link : links_in(syntax::Document(random.pick(files), text))) {
      if (link.span().begin < end || link.span().end <= link.span().begin ||
          link.span().end > text.size()) {
        FAIL(text);
      }
      end = link.span().end;
    }
  }
}

TEST_CASE("a mention knows what leads into it", "[links]") {
  const auto lead_of = [](std::string_view text) -> std::optional<Mention::Lead> {
    const size_t begin = text.find("src");
    const std::optional<Mention> mention = mention_starting_with(text, {begin, begin + 3});
    return mention ? std::optional(mention->lead) : std::nullopt;
  };
  CHECK(lead_of("see\\nsrc/a") == Mention::Lead::nothing);
  CHECK(lead_of("\"./src/a") == Mention::Lead::dot);
  CHECK(lead_of("\"//src/a:b") == Mention::Lead::slash);
  CHECK(lead_of("${CMAKE_SOURCE_DIR}/src/a") == Mention::Lead::root_variable);
  CHECK(lead_of("$HOME/src/a") == Mention::Lead::variable);
  for (const std::string_view text :
       {"../src/a", "~/src/a", "$src/a", "*/src/a", "ésrc/a", "src.c"}) {
    CAPTURE(text);
    CHECK_FALSE(lead_of(text).has_value());
  }
}

}  // namespace
}  // namespace rewright::links
