#include <fmt/format.h>

#include <map>
#include <set>

#include "rewright/rules/registry.h"
#include "rewright/spec/program.h"
#include "rewright/syntax/scope.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

// Keeps docs/transform.schema.json and the loader in agreement.
namespace rewright::spec::schema {
namespace {

using Samples = std::map<std::string, std::string>;

// For every key, a value that is right wherever the key is allowed.
const Samples transform_keys = {
    {"$schema", R"("s")"},
    {"version", "1"},
    {"description", R"("d")"},
    {"params", "{}"},
    {"files", R"(["*.c"])"},
    {"exclude", R"("v/")"},
    {"wrap", "79"},
    {"languages", R"({"*.t": "markdown"})"},
    {"align", "true"},
    {"sort", "true"},
    {"mend", "false"},
    {"sites", R"({"docs": "https://example.org/"})"},
    {"redirects", "true"},
    {"tables", R"({"t": {"a": "b"}})"},
    {"examples", R"([{"file": "a", "before": "b", "after": "c", "findings": 0, "with": {}}])"}};
const Samples subjects = {
    {"text", R"("a")"},       {"regex", R"("a")"},     {"pattern", R"x("f(${a})")x"},
    {"identifier", R"("a")"}, {"url", R"("a.org/b")"}, {"spelling", R"("teh")"},
    {"move", R"("a")"},       {"symbol", R"("a.b")"},  {"parameter", R"("a")"},
    {"path", R"("a")"},       {"heading", R"("a")"},   {"links", R"("broken")"},
    {"use", R"("api-links")"}};
const Samples rule_keys = {{"to", R"("b")"},
                           {"delete", R"("line")"},
                           {"word", "true"},
                           {"ignore_case", "true"},
                           {"where", "{}"},
                           {"as", R"("call")"},
                           {"inside", R"({"kind": "loop"})"},
                           {"not_inside", R"x(["g(${a})", {"kind": "class"}])x"},
                           {"merge", "true"},
                           {"page", R"("a.md")"},
                           {"allow", R"(["a"])"},
                           {"codespell_settings", "false"},
                           {"general", "true"},
                           {"import", R"("import c")"},
                           {"prune_imports", "true"},
                           {"language", R"("python")"},
                           {"definition", R"("move")"},
                           {"of", R"(["m.f"])"},
                           {"strings", "true"},
                           {"with", "{}"},
                           {"id", R"("r")"},
                           {"message", R"("m")"},
                           {"files", R"("*.py")"},
                           {"exclude", R"(["v/"])"},
                           {"in", R"("docs")"},
                           {"not_in", R"(["string"])"},
                           {"if_contains", R"("x")"},
                           {"expect", R"({"min": 1, "max": 2})"},
                           {"examples", R"([{"before": "a"}])"}};
const std::vector<std::string> wrong_values = {"null", "-1", "1.5", "[1]", R"({"k": 1})"};

std::string object_of(const Samples& members) {
  std::vector<std::string> written;
  for (const auto& [key, value] : members) written.push_back(fmt::format("\"{}\": {}", key, value));
  return "{" + join(written, ", ") + "}";
}

Samples with_member(Samples members, const std::string& key, const std::string& value) {
  members[key] = value;
  return members;
}

std::string transform_of(const Samples& rule) {
  return object_of({{"rules", "[" + object_of(rule) + "]"}});
}

std::string run_python(const std::string& program, const std::string& input = "") {
  const testing::Sandbox sandbox({{"input", input}});
  return sandbox.must_run(fmt::format(
      "python3 -c {} {}/docs/transform.schema.json <input",
      testing::shell_quote("import json, sys\nschema = json.load(open(sys.argv[1]))\n" + program),
      testing::shell_quote(testing::source_directory())));
}

void check_agreement(const std::vector<std::string>& transforms) {
  const std::string verdicts = run_python(
      "from jsonschema import Draft7Validator as V\nV.check_schema(schema)\n"
      "for line in sys.stdin: print(V(schema).is_valid(json.loads(line)))",
      join(transforms, "\n"));
  const std::vector<std::string_view> is_valid = split_lines(verdicts);
  REQUIRE(is_valid.size() == transforms.size());
  for (size_t i = 0; i < transforms.size(); ++i) {
    std::string complaint;
    try {
      compile({parse_transform("t", transforms[i])});
    } catch (const Error& error) {
      complaint = error.what();
    }
    CAPTURE(transforms[i], complaint);
    CHECK((is_valid[i] == "True") == complaint.empty());
  }
}

/// The keys that the loader offers in place of one that resembles none.
std::set<std::string> keys_offered(const std::string& transform) {
  std::set<std::string> keys;
  try {
    compile({parse_transform("t", transform)});
  } catch (const Error& error) {
    const std::string_view message = error.what();
    for (const std::string_view item : split(message.substr(message.rfind("help:")), ',')) {
      keys.emplace(split(item, ' ').back());
    }
  }
  return keys;
}

std::set<std::string> keys_in_schema(const std::string& object) {
  const std::string lines = run_python("print(*" + object + "['properties'], sep='\\n')");
  const std::vector<std::string_view> keys = split_lines(lines);
  return {keys.begin(), keys.end()};
}

TEST_CASE("the schema, the loader and these tests know the same keys", "[schema]") {
  std::set<std::string> top = {"rules"};
  for (const auto& sample : transform_keys) top.insert(sample.first);
  CHECK(keys_in_schema("schema") == top);
  CHECK(keys_offered(R"({"qqqqqqqq": 1})") == top);

  std::set<std::string> sampled;
  for (const auto& sample : subjects) sampled.insert(sample.first);
  for (const auto& sample : rule_keys) sampled.insert(sample.first);
  CHECK(keys_in_schema("schema['definitions']['rule']") == sampled);
  for (const rules::RuleKind& kind : rules::rule_kinds()) {
    CHECK(subjects.contains(std::string(kind.key)));
    for (const std::string_view key : kind.own_keys) CHECK(rule_keys.contains(std::string(key)));
  }
  for (const std::string& key : keys_offered(R"({"rules": [{"text": "a", "qqqqqqqq": 1}]})")) {
    CHECK(sampled.contains(key));
  }
}

TEST_CASE("the schema and the loader know the same keys in nested objects", "[schema]") {
  CHECK(keys_in_schema("schema['properties']['params']['additionalProperties']") ==
        keys_offered(R"({"params": {"p": {"qqqqqqqq": 1}}, "rules": []})"));
  CHECK(keys_in_schema("schema['definitions']['examples']['items']") ==
        keys_offered(R"({"examples": [{"qqqqqqqq": 1}], "rules": []})"));
  CHECK(keys_in_schema("schema['definitions']['rule']['properties']['expect']['anyOf'][1]") ==
        keys_offered(R"({"rules": [{"text": "a", "expect": {"qqqqqqqq": 1}}]})"));
}

TEST_CASE("the schema and the loader take the same transforms", "[schema]") {
  std::vector<std::string> transforms = {"{}", "[]", R"({"rules": [{}]})",
                                         R"({"rules": [], "version": 2})"};
  const Samples plain = {{"rules", R"([{"text": "a"}])"}};
  for (const auto& [key, value] : transform_keys) {
    transforms.push_back(object_of(with_member(plain, key, value)));
    for (const auto& wrong : wrong_values)
      transforms.push_back(object_of(with_member(plain, key, wrong)));
  }
  for (const std::string_view scope : syntax::scope_names()) {
    transforms.push_back(transform_of({{"text", R"("a")"}, {"in", fmt::format("\"{}\"", scope)}}));
  }
  check_agreement(transforms);
}

TEST_CASE("the schema and the loader take the same rules", "[schema]") {
  std::vector<std::string> transforms;
  for (const auto& [kind, subject] : subjects) {
    Samples rule = {{kind, subject}};
    if (kind == "symbol") rule["to"] = R"("c.d")";
    if (kind == "parameter") rule["of"] = rule_keys.at("of");
    for (const Samples& samples : {subjects, rule_keys}) {
      for (const auto& [key, value] : samples) {
        if (key == "to" && (kind == "url" || kind == "symbol")) continue;  // "b" is neither.
        transforms.push_back(transform_of(with_member(rule, key, value)));
        transforms.push_back(transform_of(with_member(rule, key, "[1]")));
      }
    }
    rule.erase("to");
    rule[kind] = fmt::format("{{{}: {}}}", subject, kind == "url" ? R"("c.org")" : R"("c")");
    transforms.push_back(transform_of(rule));
    transforms.push_back(transform_of(with_member(rule, "to", R"("b")")));
  }
  check_agreement(transforms);
}

}  // namespace
}  // namespace rewright::spec::schema
