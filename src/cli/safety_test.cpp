// The promises of docs/safety.md that only the whole program can show.

#include <fmt/format.h>
#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::cli::safety {
namespace {

using testing::Files;
using testing::Random;
using testing::Sandbox;

std::string random_file(Random& random) {
  std::vector<std::string_view> pieces{"a",   "b",  "ab", " ", "\n", "\n", "\nx\ny\nz\nw\n",
                                       "-- ", "\\", "@@"};
  for (const std::string_view rare : {"\r\n", "\r", "\xc3\xa9", "\x1b"}) {
    if (random.one_in(3)) pieces.push_back(rare);
  }
  const size_t kind = random.below(6);
  if (kind == 0) pieces.emplace_back("\xe9");
  std::string text = random.text(pieces, 30);
  if (kind == 1) return "\xef\xbb\xbf" + text;
  if (kind != 2) return text;
  const bool big_endian = random.one_in(2);
  std::string utf16 = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) utf16 += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return utf16;
}

std::string random_transform(Random& random) {
  static const std::vector<std::string_view> regexes{
      "a",    "a+b",  "^",   "$",        "\\n",    "b\\n",   "\\nx",  "\\s+$",
      "^.*$", "\\A.", "\\z", "(?s)a.*b", "\\n\\z", "(?s).+", "(?=b)", "^x\\ny\\n"};
  std::vector<std::string> rules;
  for (size_t left = 1 + random.below(3); left > 0; --left) {
    const std::string to = random.text({"a", "b", "\n", "${0}", "\xc3\xbc"}, 3);
    rules.push_back(
        fmt::format(R"({{"regex": {}, {}}})", json_string(random.pick(regexes)),
                    random.one_in(6) ? R"("delete": "line")" : R"("to": )" + json_string(to)));
  }
  return R"({"rules": [)" + join(rules, ", ") + "]}";
}

TEST_CASE("diff through git apply and through patch equals apply, and undo restores the bytes") {
  static const std::vector<std::string> names{"plain", "dir/two words", "tab\t",  "line\nfeed",
                                              "-dash", "say \"x\"",     "\\n",    "caf\xc3\xa9",
                                              "\xff",  "a/b",           "\x1b[m", "trailing "};
  const int seed = GENERATE(range(0, 40));
  Random random(seed);
  Files start;
  for (const std::string& name : names) start[name] = random_file(random);
  const Sandbox box(start);
  const std::string transform = random_transform(random);
  testing::write_file(box.scratch() + "/t.json", transform);
  const size_t context = random.below(4);
  CAPTURE(seed, transform, context);

  const std::string patch =
      box.must_run(fmt::format("rewright diff -U{} -t $TMP/t.json | tee $TMP/patch", context));
  box.must_run("rewright apply -t $TMP/t.json");
  const Files end = box.snapshot();
  REQUIRE(patch.empty() == (end == start));
  if (patch.empty()) return;
  box.must_run("rewright undo");
  REQUIRE(box.snapshot() == start);

  for (const std::string& tool :
       {fmt::format("git apply --whitespace=nowarn {}", context == 0 ? "--unidiff-zero" : ""),
        std::string("patch -p1 --binary --fuzz=0 --force --no-backup-if-mismatch")}) {
    const Sandbox other(start);
    other.must_run(tool + " < " + testing::shell_quote(box.scratch() + "/patch"));
    CAPTURE(tool);
    REQUIRE(other.snapshot() == end);
  }
}

TEST_CASE("killed at any moment, apply and undo leave whole files that undo restores") {
  Files start;
  for (int index = 0; index < 300; ++index) {
    start[fmt::format("d{}/{}", index % 7, index)] = std::string(2000, ' ') + "old\n";
  }
  const Sandbox box(start);
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    const std::string_view signal = round % 3 == 2 ? "TERM" : "KILL";
    const bool kills_undo = round % 4 == 3;
    const std::string apply = "rewright apply -j3 --text old --to newer";
    if (kills_undo) box.must_run(apply);
    // The moment follows the run's progress, so that it falls inside the run on any machine.
    const std::string sign = fmt::format("*/.rewright-*-{}.{}", random.below(start.size()),
                                         random.one_in(2) ? "new" : "old");
    CAPTURE(round, sign);
    const int status =
        box.run(fmt::format("{} & while kill -0 $! && ! compgen -G '{}'; do :; done; "
                            "kill -{} $!; wait $!",
                            kills_undo ? "rewright undo" : apply, sign, signal))
            .status;
    const Files left = box.snapshot();
    const auto is_whole = [&](const auto& file) {
      const std::string& content = left.at(file.first);
      return content == file.second || content == std::string(2000, ' ') + "newer\n";
    };
    REQUIRE(std::ranges::all_of(start, is_whole));
    if (signal == "TERM") REQUIRE(left.size() == start.size());
    if (signal == "TERM" && status != 0) REQUIRE((left == start) != kills_undo);
    if (left.size() != start.size()) {
      REQUIRE_THAT(box.run(apply).err, ContainsSubstring("was interrupted"));
    }
    box.run("rewright undo");
    REQUIRE((box.snapshot() == start));
  }
}

TEST_CASE("runs that start together take turns, and none is lost") {
  const Sandbox box(Files{{"count", "0\n"}});
  box.must_run(R"(seq 6 | xargs -P6 -I{} rewright apply --regex '\d+' --to '${0|add(1)}')");
  CHECK(box.read("count") == "6\n");
}

/// Shell that caps memory, and processor time at far more than linear work needs.
std::string capped(int megabytes) {
  if (is_sanitized) megabytes = 0;  // Their shadow memory fits under no cap.
  return "ulimit -t 120; " + (megabytes > 0 ? fmt::format("ulimit -v {}; ", megabytes * 1024) : "");
}

TEST_CASE("what is beyond a limit is refused under a cap on memory") {
  const auto [setup, options, status, message] =
      GENERATE(table<std::string, std::string, int, std::string>({
          {"truncate -s 257M big", "--text a --to b", 0, "skipped big"},
          {"truncate -s 10G $TMP/t.json", "-t $TMP/t.json", 2, "64 MiB"},
          {"true", "-t /dev/zero", 2, "64 MiB"},
          {"head -c 9000000 /dev/zero | tr '\\0' [ > $TMP/t.json", "-t $TMP/t.json", 2, "64"},
          {R"(echo '{"rules": [{"use": "t.json"}]}' > $TMP/t.json)", "-t $TMP/t.json", 2, "t.json"},
          {"printf %0999999d! 0 > quadratic", R"(--regex '0*0\d[a-z]' --to x)", 2, "quadratic"},
          {"printf %099d! 0 > exponential", "--regex '^(0|00)+$' --to x", 2, "exponential"},
      }));
  const Sandbox box;
  box.must_run(setup);
  const testing::Outcome outcome = box.run(capped(400) + "rewright apply -j2 " + options);
  CAPTURE(options);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, ContainsSubstring(message));
}

TEST_CASE("a lack of memory is exit 2, with the file's name and one report") {
  if (capped(1) == capped(0)) return;
  const std::string rule = GENERATE("--text 1 --to 3", "--symbol m.f --to m.g --max-filesize 1G");
  const Sandbox box;
  box.must_run("{ echo 'import m; m.f()'; seq 2000000 | sed 's/.*/x=(1,1)/'; } > big.py");
  const testing::Outcome outcome =
      box.run(capped(150) + "rewright check -j1 --format json " + rule + " > $TMP/report");
  CAPTURE(rule);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("big.py: out of memory"));
  CHECK_THAT(box.run("python3 -m json.tool $TMP/report").out, ContainsSubstring("big.py: out of"));
}

TEST_CASE("a huge line, a million matches and many large files fit under a cap") {
  const auto [setup, megabytes] = GENERATE(table<std::string, int>({
      {"{ head -c 100000000 /dev/zero | tr '\\0' ' '; echo old; } > f", 1000},
      {"seq 1000000 | sed 's/.*/old/' | tr '\\n' ' ' > f", 800},
      {"seq 1000000 | sed 's/.*/old\\r/' > f", 800},
      {"{ seq 700000; echo old; } > f; for n in {1..80}; do ln f f$n; done", 300},
  }));
  CAPTURE(setup);
  const Sandbox box;
  box.must_run(setup + "; cp f $TMP/before; sed s/old/newer/g f > $TMP/after");
  const std::string rule = " -j2 --regex 'ol+d' --to newer";
  box.must_run(capped(megabytes) + "rewright diff" + rule + " > /dev/null && rewright apply" +
               rule);
  CHECK(box.run("cmp f $TMP/after").status == 0);
  box.must_run(capped(megabytes) + "rewright undo -j2");
  CHECK(box.run("cmp f $TMP/before").status == 0);
}

}  // namespace
}  // namespace rewright::cli::safety
