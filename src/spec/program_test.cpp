#include "rewright/spec/program.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::spec {
namespace {

Program compiled(const std::string& json, const Choices& choices = {}) {
  return compile({parse_transform("t.json", json)}, choices);
}

std::string ids_in(const Program& program) {
  std::vector<std::string> ids;
  for (const rules::Rule& rule : program.rules) ids.push_back(rule.id);
  return join(ids, " ");
}

TEST_CASE("a mistake is shown with its place, its line and advice") {
  CHECK_THROWS_WITH(compiled("{\"rules\": [\n\t{\"text\": \"é\", \"too\": \"b\"}\n]}"),
                    "t.json:2:16: unknown key \"too\"\n"
                    "     {\"text\": \"é\", \"too\": \"b\"}\n"
                    "                   ^\n"
                    "  help: did you mean \"to\"?");
}

TEST_CASE("each kind of mistake is found where it stands") {
  // The mistake is at the ‸, which is taken out.
  const auto [marked, says] = GENERATE(table<std::string, std::string>({
      {R"(‸[])", "expected an object"},
      {R"(‸{})", "needs \"rules\""},
      {R"({"version": ‸2, "future": 1})", "upgrade"},
      {R"({"rules": [], ‸"rules": []})", "comes twice"},
      {R"({"rules": [] ‸"wrap": 1})", "bad JSON"},
      {R"({"rules": [‸,]})", "bad JSON"},
      {R"({"rules": []} ‸/* open)", "never closed"},
      {R"({"rules": [], "wrap": ‸-1})", "not a count"},
      {R"({"rules": [], "wrap": ‸"79"})", "expected a number"},
      {R"({"rules": [], "languages": {"*.x": ‸"pyton"}})", "\"python\""},
      {R"({"rules": [], "files": [‸"[a"]})", ".gitignore"},
      {R"({"rules": [], "params": {‸"a": {"default": ""}}})", "nothing uses"},
      {R"({"rules": [], "params": {‸"a": {}}})", "--set a=VALUE"},
      {R"({"rules": [‸{"to": "b"}]})", "what to find"},
      {R"({"rules": [{"text": "a", ‸"url": "b"}]})", "two rules"},
      {R"({"rules": [{"url": "a", ‸"word": true}]})", "does not take"},
      {R"({"rules": [{"url": ‸"/docs"}]})", "no host"},
      {R"({"rules": [{"text": ‸""}]})", "nothing to find"},
      {R"({"rules": [{"text": {"a": "b"}, "to": ‸"c"}]})", "pairs"},
      {R"({"rules": [{"text": "a", "to": "", "delete": ‸"line"}]})", "not both"},
      {R"({"rules": [{"text": "a", "in": ["code", ‸"coment"]}]})", "\"comment\""},
      {R"({"rules": [{"text": "a", "expect": ‸{"min": 2, "max": 1}}]})", "more than max"},
      {R"({"rules": [{"text": "a", "examples": [‸{"after": ""}]}]})", "needs \"before\""},
      {R"({"rules": [{"text": "a", "id": "x"}, {"text": "b", "id": ‸"x"}]})", "another rule"},
      {R"({"rules": [{"regex": "\‸d"}]})", "two backslashes"},
      {R"j({"rules": [{"regex": "\\d\u00e9‸)"}]})j", "bad regex"},
      {R"({"rules": [{"regex": "a", "to": "x ‸${b}"}]})", "no capture or param"},
      {R"({"rules": [{"regex": "a", "to": "${0|‸uper}"}]})", "\"upper\""},
      {R"({"rules": [{"regex": "a", "where": {‸"b": "c"}}]})", "no capture"},
      {R"j({"params": {"a": {"default": ""}}, "rules": [{"regex": ‸"(?<a>.)"}]})j",
       "both a capture"},
      {R"({"rules": [{"use": ‸"api-link"}]})", "\"api-links\""},
      {R"({"rules": [{"use": ‸"absent.json"}]})", "cannot read"},
      {R"({"rules": [{"use": "doc-links", "with": {‸"bsae": ""}}]})", "\"base\""},
  }));
  const std::string_view mark = "‸";
  const size_t offset = marked.find(mark);
  const std::string json = std::string(marked).erase(offset, mark.size());
  INFO(marked);
  const auto place = [](size_t at) { return fmt::format("t.json:1:{}: ", at + 1); };
  // Since 10.47, PCRE2 points just after the character that is wrong.
  const size_t latest = offset + (std::string_view(says) == "bad regex" ? 1 : 0);
  CHECK_THROWS_WITH(compiled(json), (StartsWith(place(offset)) || StartsWith(place(latest))) &&
                                        ContainsSubstring(says) && ContainsSubstring("help: "));
}

TEST_CASE("comments and trailing commas are accepted, but not inside strings") {
  const Program program = compiled(R"(// one
      {"rules": [{"id": "//x/*", /* two */ "text": ",]",}, /* three */ ],})");
  CHECK(ids_in(program) == "//x/*");
}

TEST_CASE("a NUL does not end a transform in silence") {
  CHECK_THROWS_WITH(compiled(std::string("{\"rules\": []}\0 junk", 19)), ContainsSubstring("NUL"));
}

TEST_CASE("rules get ids from their key, their number and their transform") {
  CHECK(ids_in(compiled(R"({"rules": [{"text": "a"}, {"use": "doc-links", "with": {"base": ""}},
                                      {"use": "doc-links", "with": {"base": ""}}]})")) ==
        "text-1 doc-links/label doc-links/code-label doc-links/page "
        "doc-links-2/label doc-links-2/code-label doc-links-2/page");
  const std::string json = R"({"rules": [{"id": "x", "text": "a"}]})";
  CHECK(ids_in(compile({parse_transform("one", json), parse_transform("two", json)})) == "x two/x");
}

TEST_CASE("an unknown --set, --only or --skip name is an error") {
  const std::string json = R"({"rules": [{"id": "typos", "text": "a"}]})";
  CHECK_THROWS_WITH(compiled(json, {.params = {{"a", "b"}}}), ContainsSubstring("--set"));
  CHECK_THROWS_WITH(compiled(json, {.only = {"typo"}}), ContainsSubstring("\"typos\""));
  CHECK_THROWS_WITH(compiled(json, {.skip = {"x"}}), ContainsSubstring("--skip"));
}

TEST_CASE("a cycle through another file is refused") {
  const testing::Sandbox box({{"a.json", R"({"rules": [{"use": "sub/b.json"}]})"},
                              {"sub/b.json", R"({"rules": [{"use": "../a.json"}]})"}});
  CHECK_THROWS_WITH(compile({open_transform(box.root() + "/a.json")}),
                    ContainsSubstring("b.json:1:20") && ContainsSubstring("using itself"));
}

}  // namespace
}  // namespace rewright::spec
