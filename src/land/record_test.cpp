#include "rewright/land/record.h"

#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::land {
namespace {

TEST_CASE("a record of version 1 is read among other text, and written again as it was") {
  const std::string stored =
      testing::read_file(testing::source_directory() + "/testdata/records/version-1.txt");
  const std::vector<Record> records = records_in(
      "Subject\n\n{the author's}\n\n" + stored + "Signed-off-by: Ann <a@example.org>\n", "message");
  REQUIRE(records.size() == 1);
  CHECK(message_with("Call the basket a cart", records[0]) == stored);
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
      StartsWith("it:1:") && ContainsSubstring(cause));
}

TEST_CASE("a description cannot pass for a record") {
  CHECK_THROWS_WITH(message_with("A\n\n{}\n\nRewright-Transform: 1", {}),
                    ContainsSubstring("a line that starts with"));
}

}  // namespace
}  // namespace rewright::land
