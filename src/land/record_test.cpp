#include "rewright/land/record.h"

#include <catch2/catch.hpp>

namespace rewright::land {
namespace {

// Commits hold this for good, so it must be read and written like this by every later release.
constexpr std::string_view record_of_version_1 = R"({
  "rewright": "0.2.0",
  "id": "00112233445566ff",
  "transforms": [
    {"built_in": "spelling"},
    {
      "name": "outer",
      "transform": {"rules": [{"use": "./inner.json"}, {"spelling": "words.txt"}]},
      "uses": {
        "./inner.json": {
          "name": "inner",
          "transform": {"rules": [{"text": "caf\u00e9", "to": "\ud83d\ude00"}]}
        }
      },
      "dictionaries": {"words.txt": ["wrold->world", ""]}
    }
  ],
  "options": {"align": true, "skip": ["a", "b"], "wrap": "80"},
  "installed": {"spelling": "0123456789abcdef"},
  "formatted": ["*.py"],
  "root": "web",
  "root_name": "web",
  "paths": [".", "docs"],
  "globs": ["*.md"],
  "exclude": ["old/"],
  "in_use": ["outer.json"],
  "no_ignore": true,
  "part": {"number": 2, "of": 3, "files": ["docs/a.md"]}
})";

TEST_CASE("a record of version 1 is read, and written again as it was") {
  const std::string message =
      "Subject\n\n{a paragraph of the author's}\n\n" + std::string(record_of_version_1) +
      "\n\nChange-Id: I1\nRewright-Transform: 1\nSigned-off-by: Ann <a@example.org>\n";
  const std::vector<Record> records = records_in(message, "message");
  REQUIRE(records.size() == 1);
  CHECK(record_text(records[0]) == record_of_version_1);
  CHECK(records[0].selection.paths == std::vector<std::string>{"", "docs"});
}

TEST_CASE("a record is read from a message with CRLF") {
  CHECK(records_in(
            "A\r\n\r\n{\r\n\"rewright\": \"\", \"id\": \"7\"}\r\n\r\nRewright-Transform: 1\r\n",
            "message")
            .at(0)
            .id == "7");
}

TEST_CASE("a damaged record is an error that says where") {
  const auto [members, cause] = GENERATE(table<std::string, std::string>({
      {R"("paths": ["/etc"])", "no path in the commit's tree"},
      {R"("in_use": ["a/../../b"])", "no path in the commit's tree"},
      {R"("transforms": [{"built_in": "./a.json"}])", "is a file"},
      {R"("transforms": [{"name": "a"}])", "\"transform\" is missing"},
      {R"("part": {"number": 3, "of": 2, "files": []})", "no part 3 of 2"},
      {R"("run": "make")", "\"run\""},
      {R"("globs": )" + std::string(100, '['), "deep"},
  }));
  CHECK_THROWS_WITH(
      records_in(R"({"rewright": "", "id": "", )" + members + "}\n\nRewright-Transform: 1", "it"),
      Catch::StartsWith("it:1:") && Catch::Contains(cause));
}

TEST_CASE("a description cannot pass for a record") {
  CHECK_THROWS_WITH(message_with("A\n\n{}\n\nRewright-Transform: 1", {}),
                    Catch::Contains("a line that starts with"));
}

}  // namespace
}  // namespace rewright::land
