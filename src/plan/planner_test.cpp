#include "rewright/plan/planner.h"

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::plan {
namespace {

std::string everything_in(const Plan& plan) {
  std::string text = join(plan.errors, "\n");
  for (const Change& change : plan.changes) {
    for (const Edit& edit : change.edits) {
      text += fmt::format("{} {}-{} {}\n", change.path, edit.span.begin, edit.span.end, edit.text);
    }
  }
  for (const FileFindings& file : plan.findings) {
    for (const Finding& finding : file.findings) {
      text += fmt::format("{}:{}:{} {} {}\n", file.path, finding.begin.line, finding.begin.column,
                          finding.rule, finding.message);
    }
  }
  for (const tree::Skipped& file : plan.skipped) text += file.path + " " + file.reason + "\n";
  for (const RuleTally& rule : plan.rules) text += fmt::format("{} {}\n", rule.matches, rule.files);
  return text + std::to_string(plan.files_scanned);
}

std::string random_rule(testing::Random& random) {
  const std::vector<std::string_view> words = {"a", "b", "ab", "K", "s", "é", " ", "\n", "teh"};
  const std::vector<std::string_view> regexes = {"ab+",   "^a.*b$", "(?i)ks",  "a|teh",  "(?<=a)b",
                                                 "b\\na", "É?a{2}", "\\bs\\w", "[ab] é", "(a)\\1"};
  const std::vector<std::string_view> extras = {"", "", R"(,"in":"comment")", R"(,"files":"*.py")"};
  const std::string to = random.one_in(6)   ? R"(,"delete":"line")"
                         : random.one_in(6) ? ""
                                            : ",\"to\":" + json_string(random.text(words, 3));
  const std::string rest = to + std::string(random.pick(extras)) + "}";
  const std::string ignore_case = random.one_in(3) ? R"(,"ignore_case":true)" : "";
  switch (random.below(6)) {
    case 0:
      return R"({"url":"a.b/ks","to":"https://s.a"})";
    case 1:
      return R"({"spelling":{"teh":"ab"}})";
    case 2:
    case 3:
      return "{\"regex\":" + json_string(random.pick(regexes)) + ignore_case + rest;
    default:
      return "{\"text\":" + json_string(random.text(words, 2).append(random.pick(words))) +
             ignore_case + rest;
  }
}

std::string as_utf16(std::string_view latin1) {
  std::string bytes = "\xFF\xFE";
  for (const char c : latin1) bytes += {c, '\0'};
  return bytes;
}

std::map<std::string, std::string> random_files(testing::Random& random) {
  const std::vector<std::string_view> pieces = {"a",      "b",    "k",     "S",       "\u212A",
                                                "\u017F", "é",    "É",     " ",       "#",
                                                "\n",     "\r\n", " teh ", " A.b/ks "};
  const std::vector<std::string> endings = {".py", ".txt", ".unknown"};
  std::map<std::string, std::string> files;
  for (int number = 0; number < 40; ++number) {
    std::string bytes = random.text(pieces, random.one_in(4) ? 120 : 8);
    if (random.one_in(8)) bytes += '\xE9';
    files[std::to_string(number) + random.pick(endings)] =
        random.one_in(8) ? as_utf16(bytes) : bytes;
  }
  return files;
}

spec::Program program_of(const std::vector<std::string>& rules) {
  return spec::compile({spec::parse_transform("t", "{\"rules\":[" + join(rules, ",") + "]}")});
}

TEST_CASE("neither the prefilter nor threads change a plan", "[threads]") {
  testing::Random random(7);
  size_t edits = 0;
  for (int round = 0; round < 150; ++round) {
    std::vector<std::string> rules(1 + random.below(5));
    for (std::string& rule : rules) rule = random_rule(random);
    INFO(join(rules, "\n"));
    const spec::Program program = program_of(rules);
    const auto tree = tree::memory_tree(random_files(random));

    const Plan slow = make_plan(program, *tree, {.threads = 1, .prefilter = false});
    REQUIRE(slow.errors.empty());
    REQUIRE(everything_in(make_plan(program, *tree, {.threads = 1})) == everything_in(slow));
    REQUIRE(everything_in(make_plan(program, *tree, {.threads = 4})) == everything_in(slow));
    edits += slow.edit_count();
  }
  CHECK(edits > 1000);
}

TEST_CASE("many spelling rules find by their words what each finds in every file") {
  testing::Random random(9);
  const std::vector<std::string_view> letters = {"a", "b", "n"};
  const std::vector<std::string_view> pieces = {"a", "b", "n", "ab", "A", "B", " ", " ",
                                                " ", "_", "1", "\\", "'", "é", "\n"};
  size_t edits = 0;
  for (int round = 0; round < 30; ++round) {
    std::vector<std::string> rules(140);
    for (std::string& rule : rules) {
      const auto word = [&] { return random.text(letters, 4).append(random.pick(letters)); };
      const std::string from = word();
      rule = fmt::format(R"({{"spelling":"{}","to":"{}"{}}})", from, word(),
                         random.one_in(2) ? R"(,"in":["code","prose"])" : "");
    }
    std::map<std::string, std::string> files;
    for (int number = 0; number < 20; ++number)
      files[fmt::format("{}.{}", number, number % 2 == 0 ? "txt" : "c")] = random.text(pieces, 40);
    const spec::Program program = program_of(rules);
    const auto tree = tree::memory_tree(files);
    const Plan slow = make_plan(program, *tree, {.prefilter = false});
    REQUIRE(everything_in(make_plan(program, *tree, {})) == everything_in(slow));
    edits += slow.edit_count();
  }
  CHECK(edits > 1000);
}

TEST_CASE("a run of several rules equals a run of each in turn") {
  testing::Random random(8);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> rules(2 + random.below(3));
    for (std::string& rule : rules) rule = random_rule(random);
    const std::string before = random.text({"a", "b", "s", "é", " ", "#", "\n", " teh "}, 40);
    INFO(join(rules, "\n") << "\n" << before);

    std::string in_turn = before;
    for (const std::string& rule : rules)
      in_turn = rehearse(program_of({rule}), "a.py", in_turn).after;
    REQUIRE(rehearse(program_of(rules), "a.py", before).after == in_turn);
  }
}

std::string random_python(testing::Random& random) {
  const std::vector<std::string_view> lines = {"from lib import a, b\n",
                                               "from lib import *\n",
                                               "import lib\n",
                                               "from lib import C as c\n",
                                               "from lib import C, D, one\n",
                                               "from front import a, one\n",
                                               "x = a(b) + lib.c\n",
                                               "lib.C.m(lib.a)\n",
                                               "one.m()\n",
                                               "lib.part.p()\n",
                                               "lib.z().m()\n",
                                               "lib.gone().m()\n",
                                               "class E(D):\n    def m(self): pass\n",
                                               "def f(x, y):\n    return a(y).m + b\n",
                                               "y = 1\n",
                                               "__all__ = ['a', 'b', 'one']\n",
                                               "'lib.a lib.b'\n",
                                               "# See lib.C.m and `lib.a`.\n",
                                               "def g(o):\n    print(lib, o.m(a))\n",
                                               "def h():\n    b + = 1\n",
                                               "lib.b  # rewright: ignore\n"};
  return random.text(lines, 8);
}

TEST_CASE("symbol rules in a batch do what each does with a pass of its own", "[threads]") {
  testing::Random random(10);
  const std::vector<std::string_view> names = {"lib.a",    "lib.b",   "lib.c",   "lib.C",
                                               "lib.D",    "lib.C.m", "lib.D.m", "lib.one",
                                               "lib.part", "impl.p",  "lib.gone"};
  const std::vector<std::string_view> new_names = {"x", "y", "z", "longer", "w",
                                                   "v", "u", "b", "D"};
  size_t edits = 0;
  for (int round = 0; round < 400; ++round) {
    std::vector<std::string> rules(2 + random.below(3));
    for (std::string& rule : rules) {
      const std::string_view name = random.pick(names);
      const std::string_view owner = random.one_in(12) ? "front" : name.substr(0, name.rfind('.'));
      rule = fmt::format(R"({{"symbol":"{}","to":"{}.{}"}})", name, owner, random.pick(new_names));
    }
    const std::map<std::string, std::string> files = {
        {"lib.py",
         "import impl as part\ndef a(): pass\ndef b(): a()\nc = b\n"
         "class C:\n    def m(self): pass\nclass D(C): pass\none = C()\n"},
        {"impl.py", "def p(): pass\n"},
        {"front.py", "from lib import a, one\n"},
        {"pkg/__init__.py", random_python(random)},
        {"use.py", random_python(random)},
        {"use.md", "Call `lib.a`.\n\n```python\n" + random_python(random) + "```\n"}};
    INFO(join(rules, "\n") << "\n"
                           << files.at("pkg/__init__.py") << "--\n"
                           << files.at("use.py") << "--\n"
                           << files.at("use.md"));
    const spec::Program program = program_of(rules);
    const auto tree = tree::memory_tree(files);
    const Plan slow = make_plan(program, *tree, {.batches = false});
    REQUIRE(everything_in(make_plan(program, *tree, {.threads = 3})) == everything_in(slow));
    edits += slow.edit_count();
  }
  CHECK(edits > 1000);
}

TEST_CASE("a file over the size limit is skipped and listed") {
  const Rehearsal result =
      rehearse(program_of({R"({"text":"a","to":"b"})"}), "a.txt", "aaaa", {.max_file_size = 3});
  CHECK(result.after == "aaaa");
  REQUIRE(result.plan.skipped.size() == 1);
  CHECK_THAT(result.plan.skipped[0].reason, ContainsSubstring("3 bytes"));
}

}  // namespace
}  // namespace rewright::plan
