#include <algorithm>
#include <fstream>
#include <future>

#include "commit/test_bench.h"
#include "rewright/text/path.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::commit {
namespace {

using testing::Files;

void check_round_trip(const Bench& bench, const Changes& changes, const Files& expected) {
  const Picture start = bench.picture();
  bench.apply(changes);
  CHECK(bench.snapshot() == expected);
  bench.undo();
  CHECK(bench.picture() == start);
}

void check_refused(const Bench& bench, const Changes& changes, const std::string& message) {
  const Picture start = bench.picture();
  CHECK_THROWS_WITH(bench.apply(changes), ContainsSubstring(message));
  CHECK(bench.picture() == start);
  CHECK(bench.records().empty());
}

TEST_CASE("a new file gets its folders and the usual mode, and undo removes them") {
  const Bench bench{{"a", "old"}};
  check_round_trip(bench,
                   {Bench::move("a", "b"), Bench::create("a", "new"), Bench::create("d/e", "")},
                   {{"a", "new"}, {"b", "old"}, {"d/e", ""}});
  check_refused(bench, {Bench::create("a", "new")}, "cannot create a, which exists");
  check_refused(bench, {Bench::create("a/b", "new")}, "a is not a directory");
  const mode_t previous = umask(027);
  bench.apply({Bench::create("c", "new")});
  umask(previous);
  CHECK(bench.mode("c") == 0640);
}

TEST_CASE("undo keeps a new file that was edited, and passes over one that is gone") {
  const Bench bench{{"a", "old"}};
  bench.apply({bench.edit("a"), Bench::create("b", "new")});
  bench.write("b", "NEW");
  CHECK_THROWS_WITH(bench.undo(), ContainsSubstring("b was edited"));
  CHECK(bench.read("b") == "NEW");
  bench.must_run("rm b");
  CHECK(bench.undo().files == 1);
  CHECK(bench.snapshot() == Files{{"a", "old"}});
}

TEST_CASE("all moves act at once") {
  const Bench bench{{"a", "1"}, {"b", "old 2"}, {"c/d", "3"}};
  SECTION("a swap") {
    check_round_trip(bench, {Bench::move("a", "b"), bench.edit("b", "a")},
                     {{"a", "newer 2"}, {"b", "1"}, {"c/d", "3"}});
  }
  SECTION("a chain") {
    check_round_trip(bench, {Bench::move("a", "b"), Bench::move("b", "x/y/z")},
                     {{"b", "1"}, {"c/d", "3"}, {"x/y/z", "old 2"}});
  }
  SECTION("only the case of a name") {
    check_round_trip(bench, {Bench::move("a", "A"), Bench::move("c/d", "C/d")},
                     {{"A", "1"}, {"C/d", "3"}, {"b", "old 2"}});
  }
  SECTION("a file and a directory trade names") {
    check_round_trip(bench, {Bench::move("a", "c"), Bench::move("c/d", "a/d")},
                     {{"a/d", "3"}, {"b", "old 2"}, {"c", "1"}});
  }
}

TEST_CASE("random edits and moves land as planned and are undone", "[threads]") {
  testing::Random random(3);
  const auto random_paths = [&] {
    std::vector<std::string> paths;
    for (int tries = 0; tries < 12; ++tries) {
      const std::string path =
          random.text({"a/", "b/", "c/"}, 2) + random.pick(std::string_view("abcd"));
      if (std::ranges::none_of(paths, [&](const std::string& other) {
            return is_within(path, other) || is_within(other, path);
          })) {
        paths.push_back(path);
      }
    }
    return paths;
  };
  for (int round = 0; round < 25; ++round) {
    Bench bench{};
    bench.options.threads = 4;
    const std::vector<std::string> from = random_paths();
    const std::vector<std::string> to = round % 5 == 0 ? from : random_paths();
    Changes changes;
    Files expected;
    for (size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
      const std::string content = "old" + random.text({"old", "x", "\r\n", "\xff"}, 9);
      bench.write(from[index], content);
      changes.push_back(bench.edit(from[index], to[index], "old", random.text({"n", "ol"}, 3)));
      if (from[index] != to[index] && random.one_in(2)) changes.back().edits = {};
      expected[to[index]] = changes.back().edits.apply(content);
    }
    check_round_trip(bench, changes, expected);
  }
}

TEST_CASE("a moved directory keeps its mode, and one that is not emptied stays") {
  const Bench bench{{"keys/a", "1"}, {"open/b", "2"}, {"rest/c", "3"}, {"rest/d", "4"}};
  bench.must_run("mkdir -m 711 keys/none && chmod 700 keys && chmod 775 open");
  const Picture start = bench.picture();
  bench.apply({Bench::move("keys/a", "open/a"),
               Bench::move("keys/none", "open/none", tree::Kind::directory),
               Bench::move("open/b", "public/b"), Bench::move("rest/c", "c")});
  CHECK(bench.must_run("find * -type d -printf '%p %m\\n' | grep -v rest | sort") ==
        "open 700\nopen/none 711\npublic 775\n");
  CHECK(bench.read("rest/d") == "4");
  bench.undo();
  CHECK(bench.picture() == start);
}

TEST_CASE("names may be as long and as odd as the system allows") {
  const std::string longest(255, 'n');
  const std::string odd = "\xff\n\x1b-\\";
  const Bench bench{{longest, "old"}, {odd, "old"}};
  check_round_trip(bench, {bench.edit(longest), bench.edit(odd, odd + "/" + longest)},
                   {{longest, "newer"}, {odd + "/" + longest, "newer"}});
  check_refused(bench, {Bench::move(odd, longest + "n")}, "too long");

  std::string deep;
  for (int level = 0; level < 20; ++level) deep += longest + "/";
  const Picture start = bench.picture();
  bench.apply({bench.edit(odd, "top/" + deep + "file")});
  CHECK(bench.must_run("find top -name file -printf %s") == "5");
  bench.undo();
  CHECK(bench.picture() == start);
}

TEST_CASE("nothing is overwritten, and nothing is written through a symlink or into .git") {
  const Bench bench{{"a", "old"}, {"b", "b"}, {"dir/c", "c"}};
  bench.must_run("echo old > $TMP/outside && ln -s $TMP out && mkfifo pipe");
  check_refused(bench, {Bench::move("a", "b")}, "cannot move a to b, which exists");
  check_refused(bench, {Bench::move("a", "dir")}, "which exists");
  check_refused(bench, {Bench::move("a", "x"), Bench::move("b", "x")}, "cannot move b to x");
  check_refused(bench, {Bench::move("a", "b/a")}, "b is not a directory");
  check_refused(bench, {Bench::move("a", "out/a")}, "out is not a directory");
  check_refused(bench, {bench.edit("out/outside")}, "out/outside");
  check_refused(bench, {Bench::move("a", "../tmp/a")}, "..");
  check_refused(bench, {Bench::move("a", ".Git/config")}, "never writes");
  check_refused(bench, {Bench::move("pipe", "tube")}, "FIFO");
  CHECK(bench.must_run("cd $TMP && grep -r .") == "outside:old\n");
}

TEST_CASE("a file that changes at any time before the end stops the run, and keeps the change") {
  const std::string_view moment = GENERATE("flock", "write", "fsync", "linkat", "renameat2");
  Bench bench{{"a", "old"}, {"b", "old"}};
  const Changes changes{bench.edit("a"), bench.edit("b")};
  std::ofstream editor(bench.at("b"), std::ios::app);
  bench.options.hook = [&](std::string_view call, std::string_view path) {
    if (call == moment && !path.starts_with("rewright") && editor.is_open()) {
      if (call == "renameat2" && path != "b") return 0;
      editor << ", and mine";
      editor.close();
    }
    return 0;
  };
  CHECK_THROWS_WITH(bench.apply(changes), ContainsSubstring("b changed during the run"));
  CHECK(bench.snapshot() == Files{{"a", "old"}, {"b", "old, and mine"}});
}

TEST_CASE("changes that come to nothing touch nothing") {
  const Bench bench{{"a", "old"}};
  const std::string before = bench.must_run("stat -c '%i %y' a");
  CHECK(bench.apply({bench.edit("a", "a", "old", "old")}).files == 0);
  CHECK(bench.must_run("stat -c '%i %y' a") == before);
  CHECK_FALSE(std::filesystem::exists(bench.options.state_home));
}

TEST_CASE("other hard links keep the old content, with a notice") {
  const Bench bench{{"a", "old"}};
  bench.must_run("ln a b && ln a c");
  const Outcome outcome = bench.apply({bench.edit("a"), bench.edit("b")});
  CHECK(bench.snapshot() == Files{{"a", "newer"}, {"b", "newer"}, {"c", "old"}});
  REQUIRE(outcome.notices.size() == 2);
  CHECK_THAT(outcome.notices[0], ContainsSubstring("a had other hard links"));
}

TEST_CASE("a second writer waits for the first, and says so", "[threads]") {
  Bench bench{{"a", "old"}};
  std::promise<std::string> message;
  bench.options.on_wait = [&](const std::string& text) { message.set_value(text); };
  std::future<std::string> seen;
  {
    Writer first(bench.where, bench.options);
    seen = std::async(std::launch::async, [&] {
      const Writer second(bench.where, bench.options);
      return bench.read("a");
    });
    CHECK_THAT(message.get_future().get(), ContainsSubstring("waiting"));
    first.apply({bench.edit("a")});
  }
  CHECK(seen.get() == "newer");
}

}  // namespace
}  // namespace rewright::commit
