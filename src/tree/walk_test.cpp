#include <set>

#include "rewright/text/ascii.h"
#include "rewright/tree/disk_tree.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

// The walk against its oracle, git ls-files.
namespace rewright::tree {
namespace {

using testing::Random;
using testing::Sandbox;

std::vector<std::string> walked_files(const std::string& directory, unsigned threads = 3) {
  const auto tree = disk_tree(find_root(directory, {}), {.paths = {directory}});
  const Listing listing = tree->list(Tree::Extent::selected, threads);
  REQUIRE(listing.errors.empty());
  std::vector<std::string> paths;
  for (const Entry& entry : listing.entries) paths.push_back(entry.path);
  return paths;
}

std::vector<std::string> files_by_git(const Sandbox& sandbox, const std::string& directory) {
  const std::string out = sandbox.must_run("git -C " + testing::shell_quote(directory) +
                                           " ls-files -z --cached --others --exclude-standard");
  std::set<std::string> paths;
  for (const std::string_view path : split(out, '\0')) {
    if (!path.empty()) paths.emplace(path);
  }
  return {paths.begin(), paths.end()};
}

std::string random_ignore_file(Random& random) {
  static const std::vector<std::string_view> names = {
      "a",    "b",     "a.b",   "a-b",       "x.c",         "y.o",          "*",
      "*",    "**",    "*.c",   "*.o",       "a*",          "*b",           "?",
      "?.?",  "[ab]",  "[!a]*", "[a-c].*",   "[x",          "\\#z",         "#z",
      "\\!n", "s p",   "t\\ ",  "t ",        "*.[co]",      "*.tar.c",      "é*",
      "??.c", "[]x]*", "[a-]*", "*\\",       "[[:alpha:]]", "[[:punct:]]*", "[[:x]*",
      "***",  "**.c",  "[b-a]", "[\\a-\\c]", "[^x-y].?",    ".*",           "[a/]"};
  const std::string line_end = random.one_in(4) ? "\r\n" : "\n";
  std::string lines = random.one_in(5) ? "\xEF\xBB\xBF" : "";
  for (size_t left = 1 + random.below(5); left > 0; --left) {
    if (random.one_in(3)) lines += '!';
    if (random.one_in(4)) lines += '/';
    while (random.one_in(3)) lines.append(random.pick(names)).append("/");
    lines += random.pick(names);
    if (random.one_in(5)) lines += '/';
    if (random.one_in(8)) lines += "  ";
    if (left > 1 || random.one_in(2)) lines += line_end;
  }
  return lines;
}

/// Returns a command that makes git track some of the files.
std::string fill_at_random(const Sandbox& sandbox, Random& random) {
  static const std::vector<std::string_view> folders = {"a/", "b/", "a.b/", "a-b/", "s p/"};
  static const std::vector<std::string_view> files = {"x.c", "y.o", "#z",      "!n", "t ",  "t",
                                                      "é.c", ".c",  "x.tar.c", "ab", "a.c", "]"};
  std::string track = "git add -f -- a/x.c";
  sandbox.write("a/x.c", "");
  for (int i = 0; i < 70; ++i) {
    std::string path = random.text(folders, 3);
    sandbox.write(path.append(random.pick(files)), "");
    if (random.one_in(10)) track += " " + testing::shell_quote(path);
  }
  for (const size_t depth : {0, 1, 1, 2, 2}) {
    const std::string folder = random.text(folders, depth);
    sandbox.write(folder + ".gitignore", random_ignore_file(random));
  }
  return track;
}

TEST_CASE("generated trees are listed as git lists them", "[walk][threads]") {
  const int seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Random random(seed);
  const Sandbox sandbox;
  sandbox.must_run("git init -q --template= && git config core.excludesFile .git/personal && " +
                   fill_at_random(sandbox, random));
  sandbox.write(".git/info/exclude", random_ignore_file(random));
  sandbox.write(".git/personal", random_ignore_file(random));

  CHECK(walked_files(sandbox.root(), 1 + seed % 4) == files_by_git(sandbox, "."));
  CHECK(walked_files(sandbox.root() + "/a") == files_by_git(sandbox, "a"));
}

TEST_CASE("outside git, .gitignore files count as they would inside", "[walk]") {
  const int seed = GENERATE(range(100, 115));
  CAPTURE(seed);
  Random random(seed);
  const Sandbox sandbox;
  fill_at_random(sandbox, random);
  const std::vector<std::string> outside = walked_files(sandbox.root());
  sandbox.must_run("git init -q");
  CHECK(outside == files_by_git(sandbox, "."));
}

const std::string commit_all =
    "git init -q && git add -f . && git -c user.name=t -c user.email=t@example.org commit -qm t";

TEST_CASE("a linked work tree has its own index and shares info/exclude", "[walk]") {
  const Sandbox sandbox({{".gitignore", "*.log\n"}, {"kept.log", ""}});
  sandbox.must_run(commit_all +
                   " && git worktree add -q $TMP/linked && echo private >> .git/info/exclude"
                   " && cd $TMP/linked && touch private new.log added.log && git add -f added.log");
  const std::string linked = sandbox.scratch() + "/linked";
  CHECK(walked_files(linked) == std::vector<std::string>{".gitignore", "added.log", "kept.log"});
  CHECK(walked_files(linked) == files_by_git(sandbox, linked));
  CHECK(find_root({}, {linked}).git_directory == sandbox.root() + "/.git/worktrees/linked");
}

TEST_CASE("submodules and nested repositories are entered only when named", "[walk]") {
  const Sandbox sandbox({{"a", ""},
                         {"nested/b", ""},
                         {"hg/.hg/c", ""},
                         {"hg/d", ""},
                         {"fake/.git/e", ""},
                         {"fake/f", ""},
                         {".svn/g", ""}});
  sandbox.must_run("git init -q && (cd nested && " + commit_all +
                   ") && git -c protocol.file.allow=always submodule add -q ./nested module");
  CHECK(walked_files(sandbox.root()) == std::vector<std::string>{".gitmodules", "a", "fake/f"});

  const Root root = find_root(sandbox.root(), {});
  const Listing named =
      disk_tree(root, {.paths = {sandbox.root() + "/module"}})->list(Tree::Extent::selected, 1);
  REQUIRE(named.entries.size() == 1);
  CHECK(named.entries[0].path == "module/b");
}

TEST_CASE("tracked files that are gone, or behind a symlink, are passed over", "[walk]") {
  const Sandbox sandbox(
      {{".gitignore", "out\n"}, {"out/gone", ""}, {"out/sub/a", ""}, {"out/b", ""}});
  sandbox.must_run(commit_all + " && rm out/gone && mv out/sub $TMP && ln -s $TMP/sub out/sub");
  CHECK(walked_files(sandbox.root()) == std::vector<std::string>{".gitignore", "out/b"});
}

TEST_CASE("a .gitignore that is a symlink is not read, as in git", "[walk]") {
  const Sandbox sandbox({{"patterns", "a\n"}, {"a", ""}});
  sandbox.must_run("git init -q && ln -s patterns .gitignore");
  CHECK(walked_files(sandbox.root()) == files_by_git(sandbox, "."));
}

TEST_CASE("asking git starts no program that the repository names", "[walk]") {
  const Sandbox sandbox({{".gitignore", "*.log\n"}, {"a.log", ""}});
  sandbox.must_run(commit_all + " && git config core.fsmonitor \"touch $TMP/ran; false\"");
  CHECK(walked_files(sandbox.root()) == std::vector<std::string>{".gitignore", "a.log"});
  CHECK(sandbox.run("test -e $TMP/ran").status == 1);
  CHECK(sandbox.run("git ls-files; test -e $TMP/ran").status == 0);
}

TEST_CASE("the walk carries on when git refuses the repository", "[walk]") {
  const Sandbox sandbox({{".gitignore", "*.log\n"}, {"a.log", ""}, {"b", ""}});
  sandbox.must_run(commit_all + " && echo '[broken' >> .git/config");
  CHECK(walked_files(sandbox.root()) == std::vector<std::string>{".gitignore", "b"});
}

}  // namespace
}  // namespace rewright::tree
