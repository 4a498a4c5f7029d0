
#include "commit/record.h"
#include "commit/test_bench.h"
#include "testing/catch.h"

namespace rewright::commit {
namespace {

/// Makes the bench's root the top of a work tree, as far as the journal can tell.
void pretend_git(Bench& bench) {
  std::filesystem::create_directory(bench.at(".git"));
  bench.where = {bench.root(), bench.root(), bench.at(".git")};
}

TEST_CASE("undo goes back over the last ten runs") {
  const Bench bench{{"a", "0"}};
  for (int run = 0; run < 12; ++run) {
    bench.apply({bench.edit("a", "a", std::to_string(run), std::to_string(run + 1))});
  }
  for (int run = 11; run >= 2; --run) {
    CHECK(bench.undo().files == 1);
    CHECK(bench.read("a") == std::to_string(run));
  }
  CHECK_THROWS_WITH(bench.undo(), ContainsSubstring("no run to undo"));
}

TEST_CASE("undo changes nothing when it would lose later work") {
  const auto [work, message] = GENERATE(table<std::string, std::string>({
      {"echo >> b", "b was edited"},
      {"printf NEWER > b", "b was edited"},
      {"rm b", "b was removed"},
      {"mv b $TMP/b && ln -s $TMP/b b", "b was edited"},
      {"echo >> new/c", "new/c was edited"},
      {"mv new $TMP/new && ln -s $TMP/new new", "new/c was removed"},
      {"mkdir dir && touch dir/c", "dir/c, which exists"},
      {"ln -s $TMP dir", "dir is not a directory"},
      {"ln -sfn other link", "link was edited"},
  }));
  const Bench bench{{"a", "old"}, {"b", "old"}, {"dir/c", "c"}};
  bench.must_run("ln -s dir/c link");
  bench.apply({bench.edit("a"), bench.edit("b"), Bench::move("dir/c", "new/c"),
               bench.retarget("link", "link", "new/c")});
  bench.must_run(work);
  const Picture before = bench.picture();
  CHECK_THROWS_WITH(bench.undo(), ContainsSubstring(message));
  CHECK(bench.picture() == before);
}

TEST_CASE("undo passes over what is already back, and leaves new files where they are") {
  const Bench bench{{"a", "old"}, {"b", "old"}, {"c", "old"}};
  bench.apply({bench.edit("a"), bench.edit("b"), bench.edit("c", "new/c")});
  bench.must_run("printf old | tee a new/c && printf mine > new/d");
  CHECK(bench.undo().notices == std::vector<std::string>{"new stays, since it holds other files"});
  CHECK(bench.snapshot() ==
        testing::Files{{"a", "old"}, {"b", "old"}, {"c", "old"}, {"new/d", "mine"}});
}

TEST_CASE("the journal holds what was replaced, and no copy of the file") {
  const Bench bench{{"a", std::string(100'000, 'x') + "old"}};
  bench.apply({bench.edit("a")});
  CHECK(testing::read_file(bench.records().at(0)).size() < 1000);
}

TEST_CASE("roots that share a git directory have journals of their own") {
  Bench bench{{"one/a", "old"}, {"two/a", "old"}};
  pretend_git(bench);
  plan::Change change = bench.edit("one/a");
  change.path = change.new_path = "a";
  for (const char* root : {"one", "two"}) {
    bench.where.path = bench.at(root);
    bench.apply({change});
  }
  bench.where.path = bench.at("one");
  bench.undo();
  CHECK(bench.snapshot() == testing::Files{{"one/a", "old"}, {"two/a", "newer"}});

  SECTION("but an interrupted run holds up the roots around it") {
    bench.must_run("cd .git/rewright && for f in *.done; do mv $f ${f%done}finishing; done");
    CHECK_NOTHROW(bench.apply({}));
    bench.where.path = bench.root();
    CHECK_THROWS_WITH(bench.apply({}), ContainsSubstring(bench.at("two") + " was interrupted"));
  }
}

TEST_CASE("undo in a copy of a repository changes the copy") {
  Bench bench{{"a", "old"}};
  pretend_git(bench);
  bench.apply({bench.edit("a")});
  const std::string copy = bench.scratch() + "/copy";
  bench.must_run("cp -r . $TMP/copy");
  undo({copy, copy, copy + "/.git"}, {});
  CHECK(testing::read_file(copy + "/a") == "old");
  CHECK(bench.read("a") == "newer");
}

TEST_CASE("a damaged or newer journal is named, and nothing changes") {
  const Bench bench{{"a", "old"}};
  bench.apply({bench.edit("a")});
  const std::string path = bench.records().at(0);
  const std::string sound = testing::read_file(path);
  const auto check_rejected = [&](const std::string& bytes, const std::string& reason) {
    testing::write_file(path, bytes);
    REQUIRE_THROWS_WITH(bench.undo(), ContainsSubstring(path) && ContainsSubstring(reason));
    REQUIRE(bench.read("a") == "newer");
  };
  constexpr size_t version_at = 17;
  for (size_t at = 0; at < sound.size(); ++at) {
    check_rejected(sound.substr(0, at), "is damaged");
    std::string flipped = sound;
    flipped[at] ^= 2;
    check_rejected(flipped, at == version_at ? "version 3, and needs a newer" : "is damaged");
  }
  Record record = decode(sound);
  SECTION("edits that do not give the original") {
    record.entries[0].reverse = {};
    check_rejected(encode(record), "is damaged");
  }
  SECTION("edits beyond the end") {
    record.entries[0].reverse.add({6, 7}, "");
    check_rejected(encode(record), "is damaged");
  }
  SECTION("paths that no run may touch") {
    for (const char* target :
         {"../a", "/tmp/a", "x/../../a", ".git/config", "x/.GIT/y", "", "x/"}) {
      record.entries[0].new_path = target;
      check_rejected(encode(record), "no run may touch");
    }
  }
  SECTION("a new file in version 1") {
    record.entries[0].path.clear();
    const std::string bytes = encode(record);
    CHECK(bytes[version_at] == 2);
    constexpr size_t checksum_size = 16;
    check_rejected(
        seal(bytes.substr(version_at + 1, bytes.size() - version_at - 1 - checksum_size), 1),
        "out of range");
  }
  SECTION("another root's") {
    record.root = "/elsewhere";
    check_rejected(encode(record), "another root");
  }
  SECTION("a state that this release does not know") {
    std::filesystem::rename(path, path + "-twice");
    CHECK_THROWS_WITH(bench.undo(), ContainsSubstring("newer rewright"));
  }
}

TEST_CASE("no journal reaches a git directory that has another name") {
  Bench bench{{"a", "old"}, {"store/HEAD", ""}};
  bench.where = {bench.root(), bench.root(), bench.at("store")};
  bench.apply({bench.edit("a")});
  const std::string path = std::filesystem::directory_iterator(bench.at("store/rewright"))->path();
  Record record = decode(testing::read_file(path));
  record.entries[0].path = "store/config";
  testing::write_file(path, encode(record));
  CHECK_THROWS_WITH(bench.undo(), ContainsSubstring("cannot change store/config"));
}

// The stored file must never be written again: users have journals like it.
TEST_CASE("a journal of format version 1 can still be undone") {
  Bench bench{{"notes.txt", "one newer line\r\nand the newer end"}, {"manual/page.md", "newer\n"}};
  pretend_git(bench);
  bench.must_run(
      fmt::format("ln -s manual/page.md start && cp -r {} .git/rewright",
                  testing::shell_quote(testing::source_directory() + "/testdata/journal-v1")));
  CHECK(bench.undo().files == 3);
  CHECK(bench.snapshot() == testing::Files{{"docs/page.md", "old\n"},
                                           {"notes.txt", "one old line\r\nand the old end"}});
  CHECK(bench.must_run("readlink start && stat -c %a docs && ls") ==
        "docs/page.md\n750\ndocs\nnotes.txt\nstart\n");
}

}  // namespace
}  // namespace rewright::commit
