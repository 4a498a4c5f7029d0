
#include "commit/test_bench.h"
#include "testing/catch.h"

namespace rewright::commit {
namespace {

constexpr uid_t nobody = 65534;

/// When the suite runs as root, hands the sandbox to an ordinary user and acts as them.
class OrdinaryUser {
 public:
  explicit OrdinaryUser(const Bench& bench) {
    if (!was_root_) return;
    bench.must_run(fmt::format("find .. ! -name 'theirs*' -exec chown -h {0}:{0} {{}} +", nobody));
    REQUIRE((setegid(nobody) == 0 && seteuid(nobody) == 0));
  }
  ~OrdinaryUser() {
    if (was_root_ && (seteuid(0) != 0 || setegid(0) != 0)) std::abort();
  }

 private:
  bool was_root_ = geteuid() == 0;
};

bool can_give_files_away() {
  if (geteuid() != 0) WARN("left out: only root can make a file that is another user's");
  return geteuid() == 0;
}

/// The kernel's form of `user::r--,user:12:rw-,group::r--,mask::rw-,other::---`.
bool set_acl(const std::string& path, const char* name) {
  using namespace std::string_view_literals;
  constexpr auto acl =
      "\2\0\0\0"
      "\1\0\4\0\xff\xff\xff\xff"
      "\2\0\6\0\x0c\0\0\0"
      "\4\0\4\0\xff\xff\xff\xff"
      "\x10\0\6\0\xff\xff\xff\xff"
      "\x20\0\0\0\xff\xff\xff\xff"sv;
  return setxattr(path.c_str(), name, acl.data(), acl.size(), 0) == 0;
}

/// The edit changes the content and nothing else.
void check_only_content_changes(const Bench& bench, const Changes& changes) {
  const Picture start = bench.picture();
  Picture expected = start;
  for (const plan::Change& change : changes) {
    expected[change.path].replace(expected[change.path].size() - 3, 3, "newer");
  }
  CHECK(bench.apply(changes).notices.empty());
  CHECK(bench.picture() == expected);
  bench.undo();
  CHECK(bench.picture() == start);
}

TEST_CASE("mode, extended attributes and ACLs survive, and none is inherited") {
  Bench bench{{"dir/plain", "old"}, {"listed", "old"}, {"program", "old"}};
  bench.options.force = true;
  const OrdinaryUser user(bench);
  chmod(bench.at("program").c_str(), 06751);
  if (setxattr(bench.at("listed").c_str(), "user.note", "kept", 4, 0) != 0 ||
      !set_acl(bench.at("listed"), "system.posix_acl_access") ||
      !set_acl(bench.at("dir"), "system.posix_acl_default")) {
    WARN("this file system lacks extended attributes or ACLs");
  }
  check_only_content_changes(
      bench, {bench.edit("dir/plain"), bench.edit("listed"), bench.edit("program")});
}

TEST_CASE("root keeps another user's files theirs") {
  if (!can_give_files_away()) return;
  const Bench bench{{"a", "old"}};
  bench.must_run("ln -s old link && chown -h 12:34 a link && chmod 4750 a");
  check_only_content_changes(bench, {bench.edit("a"), bench.retarget("link", "link", "newer")});
}

TEST_CASE("read-only files need --force, whoever runs, and stay read-only") {
  Bench bench{{"a", "old"}, {"b", "old"}, {"c", "old"}};
  bench.must_run("chmod 444 b c");
  std::optional<OrdinaryUser> user;
  if (GENERATE(false, true)) user.emplace(bench);
  const Changes changes{bench.edit("a"), bench.edit("b"), bench.edit("c")};
  CHECK_THROWS_WITH(bench.apply(changes), ContainsSubstring("b is read-only\n  c is read-only") &&
                                              ContainsSubstring("--force"));
  CHECK(bench.read("a") == "old");
  bench.options.force = true;
  check_only_content_changes(bench, changes);
}

TEST_CASE("a directory that cannot be written stops the run") {
  const Bench bench{{"a", "old"}, {"shut/b", "old"}};
  const OrdinaryUser user(bench);
  chmod(bench.at("shut").c_str(), 0555);
  const Picture start = bench.picture();
  CHECK_THROWS_WITH(bench.apply({bench.edit("a"), bench.edit("shut/b")}),
                    StartsWith("cannot write shut/b: Permission denied"));
  CHECK_THROWS_WITH(bench.apply({Bench::move("a", "shut/a")}),
                    StartsWith("cannot move a to shut/a: Permission denied"));
  CHECK(bench.picture() == start);
  chmod(bench.at("shut").c_str(), 0755);
}

TEST_CASE("a file that cannot be read can still move, and the root need not be writable") {
  const Bench bench{{"dir/a", "secret"}};
  const OrdinaryUser user(bench);
  chmod(bench.at("dir/a").c_str(), 0);
  chmod(bench.root().c_str(), 0555);
  bench.apply({Bench::move("dir/a", "dir/b")});
  CHECK(bench.mode("dir/b") == 0);
  bench.undo();
  CHECK(bench.mode("dir/a") == 0);
  chmod(bench.root().c_str(), 0755);
}

TEST_CASE("another user's file is taken over only with --force") {
  if (!can_give_files_away()) return;
  Bench bench{{"theirs", "old"}, {"theirs-sticky/theirs", "old"}};
  bench.must_run("chmod 4666 theirs && chmod 666 */theirs && chmod 1777 theirs-sticky");
  const OrdinaryUser user(bench);
  const Picture start = bench.picture();
  CHECK_THROWS_WITH(bench.apply({bench.edit("theirs")}), ContainsSubstring("owner of theirs"));
  bench.options.force = true;
  CHECK_THROWS_WITH(bench.apply({bench.edit("theirs-sticky/theirs")}),
                    ContainsSubstring("in a sticky directory"));
  CHECK(bench.picture() == start);
  CHECK_THAT(bench.apply({bench.edit("theirs")}).notices.at(0), ContainsSubstring("did not keep"));
  CHECK(bench.read("theirs") == "newer");
  CHECK(bench.mode("theirs") == 0666);
}

TEST_CASE("no copy of a private file is ever open to others") {
  Bench bench{{"key", "old secret"}};
  chmod(bench.at("key").c_str(), 0600);
  const mode_t mask = umask(0);
  size_t exposed = 0;
  size_t most_files = 0;
  bench.options.hook = [&](std::string_view, std::string_view) {
    std::vector<std::string> paths = bench.records();
    for (const auto& entry : bench.picture()) paths.push_back(bench.at(entry.first));
    for (const std::string& path : paths) {
      exposed += static_cast<unsigned>(std::filesystem::status(path).permissions()) != 0600 ? 1 : 0;
    }
    most_files = std::max(most_files, paths.size());
    return 0;
  };
  bench.apply({bench.edit("key")});
  umask(mask);
  CHECK(most_files == 4);
  CHECK(exposed == 0);
}

}  // namespace
}  // namespace rewright::commit
