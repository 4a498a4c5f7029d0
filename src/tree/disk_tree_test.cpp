#include "rewright/tree/disk_tree.h"

#include <unistd.h>

#include "rewright/text/ascii.h"
#include "rewright/tree/fingerprint.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::tree {
namespace {

std::unique_ptr<Tree> tree_of(const testing::Sandbox& sandbox, std::vector<std::string> paths,
                              Selection selection = {}) {
  for (std::string& path : paths) path.insert(0, sandbox.root() + "/");
  selection.paths = std::move(paths);
  return disk_tree(find_root(sandbox.root(), {}), std::move(selection));
}

/// Paths, each followed by - if excluded, ? if outside and * if named.
std::string spelled(const std::vector<Entry>& entries) {
  std::vector<std::string> words;
  for (const Entry& entry : entries) {
    words.push_back(entry.path);
    if (entry.role == Entry::Role::excluded) words.back() += '-';
    if (entry.role == Entry::Role::outside) words.back() += '?';
    if (entry.named) words.back() += '*';
  }
  return join(words, " ");
}

std::string listed(const std::unique_ptr<Tree>& tree,
                   Tree::Extent extent = Tree::Extent::selected) {
  return spelled(tree->list(extent, 2).entries);
}

TEST_CASE("the root is the work tree, else the common directory", "[root]") {
  const testing::Sandbox sandbox({{"p/a/x", ""}, {"p/ab/y", ""}});
  const std::string top = sandbox.root();
  CHECK(find_root({}, {top + "/p/a/x", top + "/p/ab"}).path == top + "/p");
  CHECK(find_root({}, {top + "/p/a/x"}).path == top + "/p/a");
  CHECK(find_root({}, {top + "/p"}).work_tree.empty());

  sandbox.must_run("git init -q");
  CHECK(find_root({}, {top + "/p/a/x"}).path == top);
  CHECK(find_root({}, {top}).git_directory == top + "/.git");
  CHECK(find_root({}, {top}).diff_prefix().empty());
  CHECK(find_root(top + "/p/a/", {}).diff_prefix() == "p/a/");

  CHECK_THROWS_WITH(find_root({}, {top + "/nope"}), ContainsSubstring("nope: No such file"));
  CHECK_THROWS_WITH(find_root(top + "/p/a/x", {}), ContainsSubstring("not a directory"));
  CHECK_THROWS_WITH(disk_tree(find_root(top + "/p/a", {}), {.paths = {top + "/p/ab"}}),
                    ContainsSubstring("outside the root"));
}

TEST_CASE("a listing knows whether it left out a file of the root", "[selection]") {
  const testing::Sandbox sandbox({{".gitignore", "*.log\n"}, {"a.log", ""}, {"sub/b.txt", ""}});
  const auto is_whole = [&](std::vector<std::string> paths, std::string_view exclude) {
    Selection selection;
    selection.excludes.add(exclude);
    return tree_of(sandbox, std::move(paths), selection)->list(Tree::Extent::selected, 2).is_whole;
  };
  CHECK(is_whole({"."}, "*.none"));
  CHECK_FALSE(is_whole({"sub"}, "*.none"));
  CHECK_FALSE(is_whole({"."}, "*.txt"));
  CHECK_FALSE(is_whole({"."}, "sub/"));
}

TEST_CASE("a named file escapes .gitignore and nothing else", "[selection]") {
  const testing::Sandbox sandbox({{".gitignore", "*.log\nout/\n"},
                                  {"sub/.rewrightignore", "/gen\n*.pb\n!keep.pb\n"},
                                  {"a.log", ""},
                                  {"b.log", ""},
                                  {"out/c", ""},
                                  {"t.json", ""},
                                  {"sub/gen/d", ""},
                                  {"sub/e.pb", ""},
                                  {"sub/keep.pb", ""}});
  Selection selection{.in_use = {sandbox.root() + "/t.json"}};
  selection.excludes.add("b.*");
  selection.excludes.add(".*");
  CHECK(listed(tree_of(sandbox, {"a.log", "./a.log", "b.log", "sub/gen/d", "t.json", "."},
                       selection)) == "a.log* sub/keep.pb");
  CHECK(listed(tree_of(sandbox, {"sub/gen", "sub/e.pb", "sub/keep.pb"}, selection),
               Tree::Extent::whole_root) ==
        ".gitignore? sub/.rewrightignore? sub/e.pb-* sub/gen/d- sub/keep.pb* t.json?");
  CHECK_THAT(tree_of(sandbox, {"out"})->list(Tree::Extent::selected, 1).skipped.at(0).reason,
             ContainsSubstring("--no-ignore"));
  CHECK(listed(tree_of(sandbox, {})).empty());

  const Root root = find_root(sandbox.root(), {});
  CHECK(selection.admits(root, "out/new.log"));
  CHECK_FALSE(selection.admits(root, "sub/gen/new/file"));

  selection.use_ignore_files = false;
  selection.globs.add("!e.pb");
  CHECK(listed(tree_of(sandbox, {"."}, selection)) == "a.log out/c sub/gen/d sub/keep.pb");
}

TEST_CASE("a named symlink stands for a target in the root", "[selection]") {
  const testing::Sandbox sandbox({{"a", ""}, {"d/b", ""}, {".git/config", ""}});
  sandbox.must_run("ln -s a in; ln -s d dir; ln -s $TMP out; ln -s none lost; mkfifo pipe");
  const Listing listing = tree_of(sandbox, {"in", "a", "dir", "out", "lost", "pipe", ".git/config"})
                              ->list(Tree::Extent::selected, 2);
  CHECK(spelled(listing.entries) == "a* d/b");
  CHECK_FALSE(listing.covers_root);
  std::string skipped;
  for (const auto& [path, reason] : listing.skipped) {
    skipped.append(path).append(": ").append(reason).append("\n");
  }
  CHECK(skipped ==
        ".git/config: it belongs to version control\n"
        "lost: a symlink that leads nowhere\n"
        "out: a symlink that leads out of the root\n"
        "pipe: not a regular file\n");
  CHECK(listed(tree_of(sandbox, {"."})) == "a d/b dir in lost out");
}

TEST_CASE("what cannot be read is an error, unless it is excluded", "[selection]") {
  const testing::Sandbox sandbox({{"locked/a", ""}, {"b", ""}});
  sandbox.must_run("chmod 755 .. . && chmod 0 locked b");
  const uid_t user = geteuid();
  if (user == 0) REQUIRE(seteuid(65534) == 0);  // Root reads everything.
  CHECK_THAT(join(tree_of(sandbox, {"."})->list(Tree::Extent::selected, 2).errors, "\n"),
             ContainsSubstring("locked: Permission denied"));
  Selection selection;
  selection.excludes.add("locked");
  CHECK(tree_of(sandbox, {"."}, selection)->list(Tree::Extent::whole_root, 2).errors.empty());
  CHECK_THROWS_WITH(tree_of(sandbox, {})->reader()->read("b", 9),
                    ContainsSubstring("b: Permission denied"));
  REQUIRE(seteuid(user) == 0);
  sandbox.must_run("chmod 700 locked");
}

TEST_CASE("the reader gives regular files whole, and waits for nothing", "[reader]") {
  const std::string large(300000, 'x');
  const testing::Sandbox sandbox({{"empty", ""}, {"d/large", large}, {"d/small", "abc"}});
  sandbox.must_run("mkfifo pipe; ln -s empty link");
  const auto reader = tree_of(sandbox, {})->reader();
  CHECK(reader->read("empty", 0).status == Reader::Status::read);
  CHECK(fingerprint(reader->read("d/large", large.size()).bytes) == fingerprint(large));
  CHECK(reader->read("d/small", 3).bytes == "abc");
  CHECK(reader->read("d/small", 2).status == Reader::Status::too_large);
  for (const char* path : {"pipe", "link", "d", "none", "none/a", "empty/a"}) {
    CAPTURE(path);
    CHECK(reader->read(path, 9).status == Reader::Status::missing);
  }
}

TEST_CASE("the tree in memory answers as the one on disk does", "[tree]") {
  const testing::Files files = {{".gitignore", "d/e/\n"}, {"d.c", ""}, {"d/e/f", "x"}, {"d/g", ""}};
  const testing::Sandbox sandbox(files);
  const auto tree = GENERATE(true, false) ? tree_of(sandbox, {"."}) : memory_tree(files);
  CHECK(spelled(tree->everything_under("d")) == "d/e/f d/g");
  CHECK(tree->kind("d/e") == Kind::directory);
  CHECK(tree->kind("d.c") == Kind::file);
  CHECK(tree->kind("d.") == Kind::missing);
  CHECK(tree->reader()->read("d/e/f", 1).bytes == "x");
}

TEST_CASE("the tree on disk knows modes, symlinks and empty folders", "[tree]") {
  const testing::Sandbox sandbox({{"d/run", ""}, {"plain", ""}});
  sandbox.must_run("chmod +x d/run; mkdir d/empty; ln -s ../plain d/link");
  const auto tree = tree_of(sandbox, {"."});
  CHECK(spelled(tree->everything_under("d")) == "d/empty d/link d/run");
  CHECK(tree->is_executable("d/run"));
  CHECK_FALSE(tree->is_executable("plain"));
  CHECK(tree->link_target("d/link") == "../plain");
  CHECK(tree->root_name() == "tree");
}

}  // namespace
}  // namespace rewright::tree
